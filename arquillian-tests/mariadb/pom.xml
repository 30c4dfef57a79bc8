<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.parley</groupId>
    <artifactId>parley-arquillian-base</artifactId>
    <version>1.0.0-SNAPSHOT</version>
    <relativePath>../base/pom.xml</relativePath>
  </parent>

  <artifactId>parley-arquillian-tests-mariadb</artifactId>
  <name>Parley tests in WildFly: MariaDB or MySQL</name>

  <properties>
    <parley.test.here>mariadb</parley.test.here>
    <parley.test.elsewhere>derby-only | postgresql-only</parley.test.elsewhere>
  </properties>

  <build>
    <testSourceDirectory>../src/test/java</testSourceDirectory>
    <testResources>
      <testResource>
        <directory>../src/test/resources</directory>
      </testResource>
    </testResources>
    <plugins>
      <!-- The module above does these two for the same sources. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <skipTests>true</skipTests>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>mysql</id>
      <activation>
        <property>
          <name>parley.test.mysqld</name>
        </property>
      </activation>
      <properties>
        <parley.test.here>mysql</parley.test.here>
      </properties>
    </profile>
  </profiles>
</project>
