package io.parley.torture.app;

import io.parley.BrokerAdmin;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins two brokers by mutual TLS. Dialogs with Bulk and Single are sealed as well, and the others are not. */
record BrokerPairing(BrokerAdmin admin) {
    /** Returns the broker's id and its certificate, with a slash between. */
    String createIdentity() {
        admin.apply("""
                CREATE CERTIFICATE [%1$s] AUTHORIZATION [%1$s] WITH SUBJECT = '%1$s';
                CREATE ENDPOINT Broker STATE = STARTED AS TCP (LISTENER_PORT = 4022)
                    FOR SERVICE_BROKER (AUTHENTICATION = CERTIFICATE [%1$s]);
                """.formatted(Names.SITE));
        return value("SELECT service_broker_guid FROM sys.databases") + "/"
                + HexFormat.of().formatHex((byte[]) value("SELECT CERTENCODED(CERT_ID('" + Names.SITE + "'))"));
    }

    /** The peer's second server, if it has one, is the mirror. */
    void trust(String broker, String certificate, List<String> ports) {
        String addresses = "ADDRESS = 'TCP://127.0.0.1:" + ports.get(0) + "'"
                + (ports.size() > 1 ? ", MIRROR_ADDRESS = 'TCP://127.0.0.1:" + ports.get(1) + "'" : "");
        String routes = Stream.of("Caller", "Bulk", "Single", "Grouped", "Pulled", "Leased")
                .map(service -> "CREATE ROUTE To%1$s WITH SERVICE_NAME = '%2$s/%1$s', BROKER_INSTANCE = '%3$s', %4$s;\n"
                        .formatted(service, Names.PEER, broker, addresses))
                .collect(Collectors.joining());
        admin.apply(routes + """
                CREATE USER [%2$s] WITHOUT LOGIN;
                CREATE CERTIFICATE [%2$s] AUTHORIZATION [%2$s] FROM BINARY = 0x%3$s;
                GRANT CONNECT ON ENDPOINT::Broker TO [%2$s];
                CREATE REMOTE SERVICE BINDING Sealed1 TO SERVICE '%2$s/Bulk' WITH USER = [%2$s];
                CREATE REMOTE SERVICE BINDING Sealed2 TO SERVICE '%2$s/Single' WITH USER = [%2$s];
                GRANT SEND ON SERVICE::[%1$s/Bulk] TO [%2$s];
                GRANT SEND ON SERVICE::[%1$s/Single] TO [%2$s];
                GRANT SEND ON SERVICE::[%1$s/Grouped] TO public;
                GRANT SEND ON SERVICE::[%1$s/Pulled] TO public;
                GRANT SEND ON SERVICE::[%1$s/Leased] TO public;
                """.formatted(Names.SITE, Names.PEER, certificate));
    }

    private Object value(String query) {
        return admin.execute(query).get(0).rows().get(0).get(0);
    }
}
