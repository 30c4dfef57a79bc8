<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries would reach every application that imports it. -->
  <groupId>io.parley</groupId>
  <artifactId>parley-bom</artifactId>
  <version>1.0.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Parley BOM</name>
  <description>The versions of Parley's artifacts, and of the annotation that names the adapter.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-testing</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-embedded</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-standalone</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-spring-boot-test</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-connector</artifactId>
        <version>${project.version}</version>
        <type>rar</type>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-connector</artifactId>
        <version>${project.version}</version>
        <type>zip</type>
        <classifier>wildfly</classifier>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-connector</artifactId>
        <version>${project.version}</version>
        <type>zip</type>
        <classifier>payara</classifier>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-connector</artifactId>
        <version>${project.version}</version>
        <type>zip</type>
        <classifier>liberty</classifier>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-console</artifactId>
        <version>${project.version}</version>
        <type>war</type>
      </dependency>
      <dependency>
        <groupId>io.parley</groupId>
        <artifactId>parley-cli</artifactId>
        <version>${project.version}</version>
        <classifier>all</classifier>
      </dependency>
      <dependency>
        <groupId>org.jboss.ejb3</groupId>
        <artifactId>jboss-ejb3-ext-api</artifactId>
        <version>2.4.0.Final</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <!-- So that mvn spotless:apply passes over this module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
