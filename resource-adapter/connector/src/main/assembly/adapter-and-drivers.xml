<?xml version="1.0" encoding="UTF-8"?>
<!-- What every server gets beside its own install scripts. -->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <files>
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
</component>
