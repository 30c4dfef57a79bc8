<?xml version="1.0" encoding="UTF-8"?>
<!-- Parley on PostgreSQL. The server reads the variables PARLEY_URL, PARLEY_USER and PARLEY_PASSWORD. -->
<server>
  <include location="adapter.xml"/>

  <library id="parley-driver">
    <fileset dir="${server.config.dir}/parley/drivers" includes="postgresql.jar parley-postgresql.jar"/>
  </library>

  <dataSource id="parley" jndiName="jdbc/parley" type="javax.sql.DataSource"
              isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="256">
    <jdbcDriver libraryRef="parley-driver" javax.sql.DataSource="io.parley.postgresql.WatchedDataSource"/>
    <connectionManager maxPoolSize="40"/>
    <properties url="${PARLEY_URL}" user="${PARLEY_USER}" password="${PARLEY_PASSWORD}"/>
  </dataSource>
</server>
