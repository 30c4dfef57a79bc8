<?xml version="1.0" encoding="UTF-8"?>
<connector xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.1" metadata-complete="true">
  <display-name>Parley</display-name>
  <vendor-name>Parley</vendor-name>
  <eis-type>Service Broker</eis-type>
  <resourceadapter-version>1.0</resourceadapter-version>
  <resourceadapter>
    <resourceadapter-class>io.parley.connector.BrokerResourceAdapter</resourceadapter-class>
    <config-property>
      <description>The JNDI name of the JTA datasource that holds the queues</description>
      <config-property-name>dataSource</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <config-property>
      <description>The database schema of the broker's tables</description>
      <config-property-name>schema</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <config-property>
      <description>Whether to create and upgrade the broker's tables, or only verify them</description>
      <config-property-name>migrate</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <config-property>
      <description>Seconds that a call waits for a conversation group</description>
      <config-property-name>lockWait</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <config-property>
      <description>Days that an entry of the audit is kept</description>
      <config-property-name>auditRetention</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <config-property>
      <description>Seconds between looks for work that no wake-up announced</description>
      <config-property-name>pollInterval</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <config-property>
      <description>Seconds to wait for the datasource while the server starts, and for its database while an application is deployed</description>
      <config-property-name>startTimeout</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <config-property>
      <description>This server's port for other brokers, in the place of the endpoint's LISTENER_PORT</description>
      <config-property-name>listenerPort</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <config-property>
      <description>Where to listen for other brokers if the endpoint has no LISTENER_IP</description>
      <config-property-name>listenerAddress</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <config-property>
      <description>The PKCS #12 file that holds private keys</description>
      <config-property-name>keyStore</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <config-property>
      <description>The password of the key store</description>
      <config-property-name>keyStorePassword</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
      <config-property-confidential>true</config-property-confidential>
    </config-property>
    <config-property>
      <description>Whether GRANT and DENY also bind callers in this server</description>
      <config-property-name>checkLocalPermissions</config-property-name>
      <config-property-type>java.lang.String</config-property-type>
    </config-property>
    <outbound-resourceadapter>
      <connection-definition>
        <managedconnectionfactory-class>io.parley.connector.outbound.ManagedBrokerConnectionFactory</managedconnectionfactory-class>
        <connectionfactory-interface>io.parley.BrokerConnectionFactory</connectionfactory-interface>
        <connectionfactory-impl-class>io.parley.connector.outbound.ConnectionFactory</connectionfactory-impl-class>
        <connection-interface>io.parley.BrokerConnection</connection-interface>
        <connection-impl-class>io.parley.connector.outbound.ConnectionHandle</connection-impl-class>
      </connection-definition>
      <transaction-support>NoTransaction</transaction-support>
      <reauthentication-support>false</reauthentication-support>
    </outbound-resourceadapter>
    <inbound-resourceadapter>
      <messageadapter>
        <messagelistener>
          <messagelistener-type>io.parley.ServiceProgram</messagelistener-type>
          <activationspec>
            <activationspec-class>io.parley.connector.inflow.QueueActivationSpec</activationspec-class>
            <config-property>
              <description>The queue to read</description>
              <config-property-name>queue</config-property-name>
              <config-property-type>java.lang.String</config-property-type>
            </config-property>
            <config-property>
              <description>The most readers in this server</description>
              <config-property-name>maxReaders</config-property-name>
              <config-property-type>java.lang.String</config-property-type>
            </config-property>
            <config-property>
              <description>The most messages in one call of a batch handler</description>
              <config-property-name>batchSize</config-property-name>
              <config-property-type>java.lang.String</config-property-type>
            </config-property>
            <config-property>
              <description>How many messages one commit may cover</description>
              <config-property-name>messagesPerTransaction</config-property-name>
              <config-property-type>java.lang.String</config-property-type>
            </config-property>
            <config-property>
              <description>Seconds that a delivery may take</description>
              <config-property-name>transactionTimeout</config-property-name>
              <config-property-type>java.lang.String</config-property-type>
            </config-property>
          </activationspec>
        </messagelistener>
      </messageadapter>
    </inbound-resourceadapter>
  </resourceadapter>
</connector>
