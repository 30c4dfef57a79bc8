<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>liberty</id>
  <includeBaseDirectory>false</includeBaseDirectory>
  <componentDescriptors>
    <componentDescriptor>adapter-and-drivers.xml</componentDescriptor>
  </componentDescriptors>
  <files>
    <file>
      <source>${project.build.directory}/${project.build.finalName}-extensions.jar</source>
      <destName>extensions.jar</destName>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>src/main/liberty</directory>
      <outputDirectory/>
    </fileSet>
  </fileSets>
</assembly>
