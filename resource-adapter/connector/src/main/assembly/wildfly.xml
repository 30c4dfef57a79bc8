<?xml version="1.0" encoding="UTF-8"?>
<!-- All that install.cli puts into a WildFly. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>wildfly</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>src/main/wildfly/install.cli</source>
    </file>
    <file>
      <source>${project.build.directory}/parley.rar</source>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <scope>test</scope>
      <includes>
        <include>org.apache.derby:*</include>
        <include>org.postgresql:postgresql</include>
        <include>org.mariadb.jdbc:mariadb-java-client</include>
        <include>io.parley:parley-postgresql</include>
      </includes>
      <outputDirectory>drivers</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
    </dependencySet>
  </dependencySets>
</assembly>
