package io.parley.engine.transport;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import io.parley.BrokerException;
import io.parley.Side;
import io.parley.engine.model.Handles;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Service;
import io.parley.engine.security.Credential;
import io.parley.engine.security.DialogKeys;
import io.parley.engine.security.KeyOffers;
import io.parley.engine.security.Security;
import io.parley.engine.transport.link.WireIds;
import io.parley.engine.transport.wire.Wire.Content;
import io.parley.engine.transport.wire.Wire.Label;
import io.parley.engine.transport.wire.Wire.Offer;
import io.parley.engine.transport.wire.Wire.Packet;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Dialog security, applied to packets. Whatever cannot be sealed or unsealed throws, and never passes in clear. */
record Sealing(Security security, Catalog catalog) {
    /**
     * What a packet says.
     *
     * @param keys null if it came in clear
     * @param signer the initiator's certificate, if the packet brought the keys and they were signed
     */
    record Unsealed(
            Content content,
            @Nullable DialogKeys keys,
            @Nullable Credential signer) {}

    /** The security of a dialog that this broker has begun (SEC-1). */
    RemoteDialog.Seal sealFor(StoredSide initiator) {
        boolean wanted = initiator.terms().encrypted()
                || security.principals(catalog)
                        .bindingFor(initiator.terms().farService())
                        .isPresent();
        return wanted ? RemoteDialog.Seal.INITIATED : RemoteDialog.Seal.NONE;
    }

    /** The certificates with which to offer a dialog's keys. */
    KeyOffers.Parties parties(RemoteDialog.Terms terms) {
        RemoteServiceBinding binding = security.principals(catalog)
                .bindingFor(terms.farService())
                .orElseThrow(
                        () -> new BrokerException(
                                9727,
                                "The dialog must be encrypted, and service '" + terms.farService()
                                        + "' has no remote service binding; create one, or begin such dialogs with ENCRYPTION = OFF."));
        return security.offers(catalog)
                .choose(
                        binding,
                        catalog.service(terms.service()).map(Service::owner).orElse(null));
    }

    /** The same where an offer would help, and the dialog can go on without. */
    Optional<KeyOffers.Parties> partiesIfAny(RemoteDialog.Terms terms) {
        try {
            return Handles.side(terms.handle()) == Side.INITIATOR ? Optional.of(parties(terms)) : Optional.empty();
        } catch (BrokerException e) {
            return Optional.empty();
        }
    }

    ByteString offer(RemoteDialog.Terms terms, KeyOffers.Parties parties, DialogKeys keys) {
        Offer offer = purpose(
                        Handles.conversationId(terms.handle()),
                        terms.service(),
                        terms.farService(),
                        terms.contract(),
                        parties)
                .setKeys(ByteString.copyFrom(keys.bytes()))
                .build();
        return ByteString.copyFrom(security.offers(catalog).make(parties, offer.toByteArray()));
    }

    /** Null for a dialog in clear. */
    @Nullable
    DialogKeys keys(RemoteDialog dialog) {
        String wrapped = dialog.seal().wrappedKeys();
        if (wrapped != null) {
            return DialogKeys.unwrap(security.keys(), wrapped);
        }
        return dialog.seal().sealed()
                ? DialogKeys.derive(security.keys(), Handles.conversationId(dialog.handle()))
                : null;
    }

    static Packet pack(Packet.Builder packet, Content.Builder content, @Nullable DialogKeys keys) {
        if (keys == null) {
            return packet.setClear(content).build();
        }
        byte[] plain = content.setLabel(packet.getLabel()).build().toByteArray();
        return packet.setSealed(UnsafeByteOperations.unsafeWrap(keys.seal(Packets.sender(packet.getLabel()), plain)))
                .build();
    }

    /** @param dialog null if this broker does not know it */
    Unsealed unpack(Packet packet, @Nullable RemoteDialog dialog) {
        if (dialog != null && dialog.seal().sealed() != packet.hasSealed()) {
            throw packet.hasSealed()
                    ? new BrokerException(11232, "A sealed message arrived for a dialog that began in clear.")
                    : new BrokerException(11231, "A message in clear arrived for a sealed dialog.");
        }
        Label label = packet.getLabel();
        DialogKeys known = dialog == null ? null : keys(dialog);
        try {
            if (!packet.hasSealed()) {
                return new Unsealed(packet.getClear(), null, null);
            }
            if (known != null) {
                return open(packet, known, null);
            }
            return label.getFromInitiator()
                    ? openWithOffer(packet)
                    : open(packet, DialogKeys.derive(security.keys(), Packets.conversation(label)), null);
        } catch (InvalidProtocolBufferException e) {
            throw new BrokerException(11230, "What was sealed cannot be decoded.", e);
        }
    }

    private Unsealed openWithOffer(Packet packet) throws InvalidProtocolBufferException {
        if (packet.getOffer().isEmpty()) {
            throw new BrokerException(
                    11209, "A sealed message arrived without keys, for a dialog that is not known there.");
        }
        Label label = packet.getLabel();
        KeyOffers.Opened opened =
                security.offers(catalog).open(packet.getOffer().toByteArray());
        Offer offer = Offer.parseFrom(opened.content());
        Offer.Builder expected = purpose(
                Packets.conversation(label),
                label.getFromService(),
                label.getToService(),
                label.getContract(),
                opened.parties());
        if (!expected.setKeys(offer.getKeys()).build().equals(offer)) {
            throw new BrokerException(11230, "The keys that came with a message were offered for another dialog.");
        }
        return open(
                packet,
                new DialogKeys(offer.getKeys().toByteArray()),
                opened.parties().signer());
    }

    private static Unsealed open(Packet packet, DialogKeys keys, @Nullable Credential signer)
            throws InvalidProtocolBufferException {
        Content content = Content.parseFrom(
                keys.open(Packets.sender(packet.getLabel()), packet.getSealed().toByteArray()));
        if (!content.getLabel().equals(packet.getLabel())) {
            throw new BrokerException(11230, "The label of a sealed message was altered on its way.");
        }
        return new Unsealed(content, keys, signer);
    }

    private static Offer.Builder purpose(
            UUID conversation, String from, String to, String contract, KeyOffers.Parties parties) {
        return Offer.newBuilder()
                .setConversation(WireIds.bytes(conversation))
                .setFromService(from)
                .setToService(to)
                .setContract(contract)
                .setRecipient(parties.recipient().fingerprint());
    }
}
