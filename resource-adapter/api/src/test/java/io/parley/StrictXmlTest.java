package io.parley;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.xml.bind.JAXB;
import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlAnyElement;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlElementWrapper;
import jakarta.xml.bind.annotation.XmlEnumValue;
import jakarta.xml.bind.annotation.XmlList;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.XmlSeeAlso;
import jakarta.xml.bind.annotation.XmlValue;
import jakarta.xml.bind.annotation.adapters.XmlAdapter;
import jakarta.xml.bind.annotation.adapters.XmlJavaTypeAdapter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.xml.namespace.QName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class StrictXmlTest {
    private static final String XSI =
            " xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' xmlns:xs='http://www.w3.org/2001/XMLSchema'";

    public enum Size {
        SMALL,
        @XmlEnumValue("xl")
        LARGE
    }

    @XmlSeeAlso(Heavy.class)
    public static class Part {
        public int grams;
    }

    public static class Heavy extends Part {
        public int tons;
    }

    public static class Code {
        @XmlValue
        public int number;
    }

    public static class EpochDay extends XmlAdapter<Integer, LocalDate> {
        @Override
        public LocalDate unmarshal(Integer day) {
            return LocalDate.ofEpochDay(day);
        }

        @Override
        public Integer marshal(LocalDate day) {
            return (int) day.toEpochDay();
        }
    }

    @XmlRootElement(name = "p")
    public static class AsClass {
        public long cents;
        public Integer count;
        public Short small;
        public Boolean paid;
        public Float ratio;
        public BigDecimal price;
        public Character grade;
        public Size size;
        public String name;
        public byte[] raw;
        public UUID id;
        public Date at;
        public Part part;
        public Code code;
        public Object any;
        public List<Integer> counts;
        public Map<String, Integer> stock;

        @XmlAttribute
        public Integer rank;

        @XmlJavaTypeAdapter(EpochDay.class)
        public LocalDate day;
    }

    @XmlRootElement(name = "p")
    public record AsRecord(
            long cents,
            Integer count,
            Short small,
            Boolean paid,
            Float ratio,
            BigDecimal price,
            Character grade,
            Size size,
            String name,
            byte[] raw,
            UUID id,
            Date at,
            Part part,
            Code code,
            Object any,
            List<Integer> counts,
            Map<String, Integer> stock,
            @XmlAttribute Integer rank,
            @XmlJavaTypeAdapter(EpochDay.class) LocalDate day) {}

    @XmlRootElement(namespace = "urn:shop")
    @XmlAccessorType(XmlAccessType.FIELD)
    public static class URLOrder {
        @XmlAttribute
        private int urlCount = 1;

        @XmlElement(name = "Total", namespace = "urn:shop", defaultValue = "7")
        private long cents = 2;

        @XmlElementWrapper
        @XmlElement(name = "part")
        private List<Part> parts = new ArrayList<>(List.of(new Part(), new Heavy()));

        @XmlList
        private int[] days = {1, 2};

        private QName kind = new QName("urn:kinds", "gift");

        @XmlAnyElement
        private List<Element> rest;
    }

    public static class Closed {
        private long cents;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <count>4294967396</count>                      | p/count is '4294967396'
            <count>1.5</count>                             | p/count is '1.5'
            <count>1 2</count>                             | p/count is '1 2'
            <count>١</count>                               | p/count is '١'
            <count/>                                       | p/count is ''
            <count>1</count><count>2</count>               | p/count is there twice
            <count xmlns='urn:other'>1</count>             | p/count is in the namespace 'urn:other'
            <small>70000</small>                           | p/small is '70000'
            <paid>True</paid>                              | p/paid is 'True', which is not true or false
            <ratio>1e39</ratio>                            | p/ratio is '1e39'
            <ratio>1e-60</ratio>                           | p/ratio is '1e-60'
            <ratio>16777217</ratio>                        | p/ratio is '16777217'
            <price>12,50</price>                           | p/price is '12,50'
            <grade>65601</grade>                           | p/grade is '65601'
            <size>HUGE</size>                              | p/size is 'HUGE', which is not one of [SMALL, xl]
            <name>a<b>c</b></name>                         | p/name holds elements
            <raw>a*b!</raw>                                | p/raw is 'a*b!'
            <id>1-1-1-1-1</id>                             | p/id is '1-1-1-1-1'
            <at>2024-01-01T00:00:00</at>                   | p/at is '2024-01-01T00:00:00', which is not a time with
            <at>2024-02-30T00:00:00Z</at>                  | p/at cannot be read
            <part/>                                        | p/part/grams is missing
            <part>5</part>                                 | p/part is '5'
            <part><grams xsi:nil='true'/></part>           | p/part/grams is missing or null
            <part xsi:type='heavy'><grams>1</grams></part> | p/part/tons is missing
            <part xsi:type='light'><grams>1</grams></part> | p/part/@xsi:type is 'light'
            <code>4294967396</code>                        | p/code is '4294967396'
            <any xsi:type='xs:int'>4294967396</any>        | p/any is '4294967396'
            <counts>1</counts><counts>4294967396</counts>  | p/counts is '4294967396'
            <stock><entry><key>a</key><value>4294967396</value></entry></stock> | p/stock/entry/value is '4294967396'
            <day>4294967396</day>                          | p/day is '4294967396'
            """)
    void aValueThatDoesNotFitIsRefused(String xml, String reason) {
        // XML Binding stops complaining after ten unknown elements.
        assertRefused("<p" + XSI + "><cents>1</cents>" + "<new/>".repeat(20) + xml + "</p>", reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <p><amount>1</amount></p>                 | p/cents is missing
            <p rank='4294967396'><cents>1</cents></p> | p/@rank is '4294967396'
            <q><cents>1</cents></q>                   | its root element is q, and not p
            <p xmlns='urn:other'><cents>1</cents></p> | its root element is {urn:other}p, and not p
            <!DOCTYPE p []><p><cents>1</cents></p>    | DTD
            """)
    void aBodyOfSomethingElseIsRefused(String xml, String reason) {
        assertRefused(xml, reason);
    }

    @Test
    void aFieldThatCannotBeSetIsNotPassedOver() {
        assertThatThrownBy(() -> Body.xml("<closed><cents>5</cents></closed>").asXml(Closed.class))
                .hasMessageContaining("closed/cents has a field that cannot be set");
    }

    @Test
    void aMessageCanGainFieldsAndLackThoseThatCanBeNull() {
        Body body = Body.xml("<p" + XSI + " new='1'>" + "<new xsi:type='new'><cents>x</cents></new>".repeat(20)
                + "<cents> +07 </cents><cents xmlns='urn:other'>x</cents><count xsi:nil='true'/><paid>1</paid>"
                + "<size>xl</size><day>1</day></p>");

        assertThat(List.of(body.asXml(AsClass.class), body.asXml(AsRecord.class)))
                .allSatisfy(read -> assertThat(read)
                        .extracting("cents", "count", "paid", "size", "day", "name")
                        .containsExactly(7L, null, true, Size.LARGE, LocalDate.ofEpochDay(1), null));
    }

    @Test
    void whatXmlBindingWritesByItselfIsRead() {
        var order = new URLOrder();
        order.urlCount = 3;
        var text = new StringWriter();
        JAXB.marshal(order, text);

        assertThat(List.of(Body.xml(text.toString()), Body.xml(order)))
                .allSatisfy(body -> assertThat(body.asXml(URLOrder.class))
                        .usingRecursiveComparison()
                        .withStrictTypeChecking()
                        .isEqualTo(order));
        assertThat(Body.xml(text.toString().replace(">2<", "><")).asXml(URLOrder.class).cents)
                .isEqualTo(7);
    }

    @Test
    void aSimpleValueMayHaveAnyRoot() {
        assertThat(Body.xml(new JAXBElement<>(new QName("n"), Integer.class, 5)).asXml(Integer.class))
                .isEqualTo(5);
        assertThatThrownBy(() -> Body.xml("<n>4294967396</n>").asXml(Integer.class))
                .hasMessageContaining("n is '4294967396'");
    }

    private static void assertRefused(String xml, String reason) {
        for (Class<?> type : List.of(AsClass.class, AsRecord.class)) {
            assertThatThrownBy(() -> Body.xml(xml).asXml(type), "%s", type)
                    .isInstanceOf(BrokerException.class)
                    .hasMessageContaining(reason);
        }
    }
}
