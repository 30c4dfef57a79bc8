<?xml version="1.0" encoding="UTF-8"?>
<!-- Parley on an embedded Derby in the server's folder. -->
<server>
  <include location="adapter.xml"/>

  <library id="parley-driver">
    <fileset dir="${server.config.dir}/parley/drivers" includes="derby.jar derbyshared.jar derbytools.jar"/>
  </library>

  <dataSource id="parley" jndiName="jdbc/parley" type="javax.sql.DataSource"
              isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="256">
    <jdbcDriver libraryRef="parley-driver" javax.sql.DataSource="org.apache.derby.jdbc.EmbeddedDataSource"/>
    <connectionManager maxPoolSize="40"/>
    <properties.derby.embedded databaseName="${server.output.dir}/parley-derby" createDatabase="create"
                               connectionAttributes="territory=en"/>
  </dataSource>
</server>
