package io.parley.generated;

import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.annotation.XmlAnyAttribute;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlElementRef;
import jakarta.xml.bind.annotation.XmlElements;
import jakarta.xml.bind.annotation.XmlID;
import jakarta.xml.bind.annotation.XmlIDREF;
import jakarta.xml.bind.annotation.XmlMixed;
import jakarta.xml.bind.annotation.XmlType;
import jakarta.xml.bind.annotation.XmlValue;
import jakarta.xml.bind.annotation.adapters.HexBinaryAdapter;
import jakarta.xml.bind.annotation.adapters.XmlJavaTypeAdapter;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.datatype.XMLGregorianCalendar;
import javax.xml.namespace.QName;

@XmlType(name = "TransferType")
public class TransferType {
    @XmlElement(name = "Number")
    protected long number;

    @XmlElement(name = "Amount", required = true)
    protected Amount amount;

    @XmlElementRef(name = "Fee", namespace = "urn:bank", type = JAXBElement.class, required = false)
    protected JAXBElement<Integer> fee;

    @XmlElement(name = "Due")
    protected XMLGregorianCalendar due;

    @XmlElement(name = "Seal", type = String.class)
    @XmlJavaTypeAdapter(HexBinaryAdapter.class)
    protected byte[] seal;

    @XmlElements({@XmlElement(name = "Account", type = Account.class), @XmlElement(name = "Code", type = Integer.class)
    })
    protected List<Object> parties;

    @XmlElement(name = "Payer")
    @XmlIDREF
    protected Account payer;

    @XmlElement(name = "Remark")
    protected Remark remark;

    @XmlAnyAttribute
    private final Map<QName, String> otherAttributes = new HashMap<>();

    public static class Amount {
        @XmlValue
        protected BigDecimal value;

        @XmlAttribute(name = "Ccy")
        protected String currency;
    }

    public static class Account {
        @XmlAttribute
        @XmlID
        protected String id;
    }

    public static class Remark {
        @XmlMixed
        protected List<String> content;
    }
}
