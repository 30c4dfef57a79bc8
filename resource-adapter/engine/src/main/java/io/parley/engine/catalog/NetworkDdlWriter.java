package io.parley.engine.catalog;

import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.User;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;

/** Writes what follows the name and owner in the CREATE of each object that concerns other brokers. */
final class NetworkDdlWriter {
    private NetworkDdlWriter() {}

    static String route(Route route) {
        return new OptionList()
                .add("SERVICE_NAME = ", route.service(), OptionList::string)
                .add("BROKER_INSTANCE = ", route.brokerInstance(), OptionList::string)
                .add("LIFETIME = ", route.lifetime(), lifetime -> String.valueOf(lifetime.seconds()))
                .add("ADDRESS = ", route.address(), OptionList::string)
                .add("MIRROR_ADDRESS = ", route.mirrorAddress(), OptionList::string)
                .between(" WITH ", "");
    }

    static String binding(RemoteServiceBinding binding) {
        return " TO SERVICE " + OptionList.string(binding.service()) + " WITH USER = " + OptionList.name(binding.user())
                + (binding.anonymous() ? ", ANONYMOUS = ON" : "");
    }

    static String endpoint(Endpoint endpoint) {
        return " STATE = " + endpoint.state()
                + new OptionList()
                        .add("LISTENER_PORT = ", endpoint.port(), String::valueOf)
                        .add("LISTENER_IP = ", endpoint.address(), address -> "(" + OptionList.string(address) + ")")
                        .between(" AS TCP (", ")")
                + new OptionList()
                        .add("AUTHENTICATION = CERTIFICATE ", endpoint.certificate(), OptionList::name)
                        .add("ENCRYPTION = ", endpoint.encryption(), String::valueOf)
                        .add("MESSAGE_FORWARDING = ", endpoint.forwarding(), on -> on ? "ENABLED" : "DISABLED")
                        .add("MESSAGE_FORWARD_SIZE = ", endpoint.forwardSize(), String::valueOf)
                        .between("\n    FOR SERVICE_BROKER (", ")");
    }

    static String certificate(Certificate certificate) {
        Certificate.Request request = certificate.request();
        String source = request == null
                ? " FROM BINARY = 0x"
                        + HexFormat.of()
                                .withUpperCase()
                                .formatHex(Base64.getDecoder().decode(Objects.requireNonNull(certificate.encoded())))
                : new OptionList()
                        .add("SUBJECT = ", request.subject(), OptionList::string)
                        .add("START_DATE = ", request.start(), date -> OptionList.string(date.toString()))
                        .add("EXPIRY_DATE = ", request.expiry(), date -> OptionList.string(date.toString()))
                        .between(" WITH ", "");
        return source + (certificate.activeForBeginDialog() ? "" : " ACTIVE FOR BEGIN_DIALOG = OFF");
    }

    static String user(User user) {
        if (user.certificate() != null) {
            return " FOR CERTIFICATE " + OptionList.name(user.certificate());
        }
        return user.login() == null ? " WITHOUT LOGIN" : " FOR LOGIN " + OptionList.name(user.login());
    }
}
