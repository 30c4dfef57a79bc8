<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.parley</groupId>
    <artifactId>parley-parent</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>parley-distribution</artifactId>
  <packaging>pom</packaging>
  <name>Parley distribution</name>
  <description>The archive that users unpack: adapter, console, command, install scripts, libraries and manual.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <!-- These, and the libraries of Parley that they need, go into the archive's Maven repository. -->
    <dependency>
      <groupId>io.parley</groupId><artifactId>parley-bom</artifactId><version>${project.version}</version>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>io.parley</groupId><artifactId>parley-spring-boot-starter</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.parley</groupId><artifactId>parley-spring-boot-test</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.parley</groupId><artifactId>parley-testing</artifactId><version>${project.version}</version>
    </dependency>
    <!-- Only so that these are built first. -->
    <dependency>
      <groupId>io.parley</groupId><artifactId>parley-connector</artifactId><version>${project.version}</version>
      <type>pom</type>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>io.parley</groupId><artifactId>parley-console</artifactId><version>${project.version}</version>
      <type>pom</type>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>io.parley</groupId><artifactId>parley-cli</artifactId><version>${project.version}</version>
      <type>pom</type>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>parley-${project.version}</finalName>
    <plugins>
      <!-- Leaves nothing of an earlier version in the archive. -->
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>clean</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <includeGroupIds>io.parley</includeGroupIds>
          <excludeArtifactIds>parley-connector,parley-console,parley-cli</excludeArtifactIds>
          <useRepositoryLayout>true</useRepositoryLayout>
          <outputDirectory>${project.build.directory}/repository</outputDirectory>
        </configuration>
        <executions>
          <execution>
            <id>jars</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <copyPom>true</copyPom>
            </configuration>
          </execution>
          <execution>
            <id>sources</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <classifier>sources</classifier>
              <includeTypes>jar</includeTypes>
            </configuration>
          </execution>
          <execution>
            <id>javadoc</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <classifier>javadoc</classifier>
              <includeArtifactIds>parley-api,parley-embedded,parley-testing,parley-spring-boot-test</includeArtifactIds>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>src/main/assembly/distribution.xml</descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <recompressZippedFiles>false</recompressZippedFiles>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
