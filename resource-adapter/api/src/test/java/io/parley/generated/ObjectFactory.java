package io.parley.generated;

import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.annotation.XmlElementDecl;
import jakarta.xml.bind.annotation.XmlRegistry;
import javax.xml.namespace.QName;

@XmlRegistry
public class ObjectFactory {
    @XmlElementDecl(namespace = "urn:bank", name = "Transfer")
    public JAXBElement<TransferType> createTransfer(TransferType value) {
        return new JAXBElement<>(new QName("urn:bank", "Transfer"), TransferType.class, value);
    }

    @XmlElementDecl(namespace = "urn:bank", name = "Fee", scope = TransferType.class)
    public JAXBElement<Integer> createFee(Integer value) {
        return new JAXBElement<>(new QName("urn:bank", "Fee"), Integer.class, TransferType.class, value);
    }
}
