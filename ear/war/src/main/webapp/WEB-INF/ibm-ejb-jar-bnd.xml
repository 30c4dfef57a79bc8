<?xml version="1.0" encoding="UTF-8"?>
<!-- Open Liberty must be told the adapter of each message-driven bean. Payara finds it by itself. -->
<ejb-jar-bnd xmlns="http://websphere.ibm.com/xml/ns/javaee" version="1.2">
  <message-driven name="AlertService"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
  <message-driven name="Bookkeeper"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
  <message-driven name="CopyService"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
  <message-driven name="CreditService"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
  <message-driven name="Desks"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
  <message-driven name="OrderService"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
  <message-driven name="Payer"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
  <message-driven name="ReceiptService"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
  <message-driven name="ScoringService"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
  <message-driven name="WarehouseService"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
  <message-driven name="Worker"><jca-adapter activation-spec-binding-name="parley"/></message-driven>
</ejb-jar-bnd>
