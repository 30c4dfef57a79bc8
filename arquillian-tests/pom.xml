<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.parley</groupId>
    <artifactId>parley-arquillian-base</artifactId>
    <version>1.0.0-SNAPSHOT</version>
    <relativePath>base/pom.xml</relativePath>
  </parent>

  <artifactId>parley-arquillian-tests</artifactId>
  <name>Parley tests in WildFly: Derby</name>
  <description>What only a real server can show, with the benchmark and the torture run.</description>

  <properties>
    <parley.test.here>derby</parley.test.here>
    <parley.test.elsewhere>postgresql-only | shared-database</parley.test.elsewhere>
  </properties>

  <build>
    <plugins>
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
      <id>bench</id>
      <dependencies>
        <dependency>
          <groupId>io.parley</groupId>
          <artifactId>parley-standalone</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>unpack-wildfly</id>
                <configuration>
                  <skip>false</skip>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.1.0</version>
            <executions>
              <execution>
                <id>bench</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <!-- Some subjects run in this JVM, so it has the server's options. Maven's own has no optimising compiler. -->
                    <java classname="io.parley.bench.Benchmark" classpathref="maven.test.classpath" fork="true" failonerror="true">
                      <jvmarg line="-Xms2g -Xmx2g -XX:+UseParallelGC"/>
                      <syspropertyset>
                        <propertyref prefix="bench."/>
                        <propertyref prefix="parley.test."/>
                      </syspropertyset>
                      <sysproperty key="parley.build.root" value="${project.basedir}/.."/>
                      <sysproperty key="parley.build.wildfly" value="${project.build.directory}/wildfly-${wildfly.version}"/>
                      <sysproperty key="parley.test.durable" value="true"/>
                      <arg value="${project.build.directory}/benchmark.json"/>
                    </java>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>torture</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>unpack-wildfly</id>
                <configuration>
                  <skip>false</skip>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <id>torture</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>io.parley.torture.Torture</mainClass>
                  <classpathScope>test</classpathScope>
                  <cleanupDaemonThreads>false</cleanupDaemonThreads>
                  <arguments>
                    <argument>${project.build.directory}/torture.json</argument>
                  </arguments>
                  <systemProperties>
                    <systemProperty>
                      <key>parley.build.root</key>
                      <value>${project.basedir}/..</value>
                    </systemProperty>
                    <systemProperty>
                      <key>parley.build.wildfly</key>
                      <value>${project.build.directory}/wildfly-${wildfly.version}</value>
                    </systemProperty>
                    <systemProperty>
                      <key>parley.test.durable</key>
                      <value>true</value>
                    </systemProperty>
                  </systemProperties>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
