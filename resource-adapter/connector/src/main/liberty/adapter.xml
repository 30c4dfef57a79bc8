<?xml version="1.0" encoding="UTF-8"?>
<!-- The adapter on the datasource jdbc/parley, with the connection factory eis/parley. -->
<server>
  <featureManager>
    <feature>connectors-2.1</feature>
    <feature>mdb-4.0</feature>
    <feature>enterpriseBeansLite-4.0</feature>
    <feature>jdbc-4.3</feature>
    <feature>jndi-1.0</feature>
    <feature>cdi-4.0</feature>
    <feature>jsonb-3.0</feature>
    <feature>xmlBinding-4.0</feature>
  </featureManager>

  <!-- Liberty would commit one resource that is not XA along with others, and a crash could then commit only a part. -->
  <transaction acceptHeuristicHazard="false"/>

  <resourceAdapter id="parley" autoStart="true" location="${server.config.dir}/parley/parley.rar">
    <properties.parley dataSource="jdbc/parley"/>
  </resourceAdapter>

  <!-- Liberty looks for no extensions in an adapter, so an application's class loader takes them from here. -->
  <library id="parley-extensions">
    <file name="${server.config.dir}/parley/extensions.jar"/>
  </library>

  <connectionFactory jndiName="eis/parley">
    <!-- These are handles, with no database connection behind them. -->
    <connectionManager maxPoolSize="1000"/>
    <properties.parley/>
  </connectionFactory>

  <!-- One serves all message-driven beans, whose own activation properties are added to it. -->
  <activationSpec id="parley">
    <properties.parley/>
  </activationSpec>
</server>
