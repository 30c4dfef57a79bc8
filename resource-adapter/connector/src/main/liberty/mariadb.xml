<?xml version="1.0" encoding="UTF-8"?>
<!-- Parley on MariaDB. The server reads the variables PARLEY_URL, PARLEY_USER and PARLEY_PASSWORD. -->
<server>
  <include location="adapter.xml"/>

  <library id="parley-driver">
    <fileset dir="${server.config.dir}/parley/drivers" includes="mariadb-java-client.jar"/>
  </library>

  <dataSource id="parley" jndiName="jdbc/parley" type="javax.sql.DataSource"
              isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="256">
    <jdbcDriver libraryRef="parley-driver" javax.sql.DataSource="org.mariadb.jdbc.MariaDbDataSource"/>
    <connectionManager maxPoolSize="40"/>
    <properties url="${PARLEY_URL}" user="${PARLEY_USER}" password="${PARLEY_PASSWORD}"/>
    <onConnect>SET SESSION wait_timeout = 600</onConnect>
  </dataSource>
</server>
