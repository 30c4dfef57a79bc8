package io.parley.engine.script.statement;

import java.util.Locale;
import java.util.Optional;

/**
 * A T-SQL type.
 *
 * @param length in characters or bytes, or {@link #MAX}
 */
public record DataType(Kind kind, int length) {
    public static final int MAX = Integer.MAX_VALUE;

    /** The types, from the one that gives way in a comparison to the one that prevails. */
    public enum Kind {
        VARBINARY,
        VARCHAR,
        NVARCHAR,
        /** NVARCHAR that compares byte for byte, as the names of services, contracts and message types do. */
        EXACT_NAME,
        UNIQUEIDENTIFIER,
        BIT,
        TINYINT,
        SMALLINT,
        INT,
        BIGINT,
        DECIMAL,
        DATETIME,
        XML;

        public boolean isText() {
            return this == VARCHAR || this == NVARCHAR || this == EXACT_NAME;
        }

        public boolean isWhole() {
            return this == BIT || this == TINYINT || this == SMALLINT || this == INT || this == BIGINT;
        }
    }

    public static DataType of(Kind kind) {
        return new DataType(kind, MAX);
    }

    /** The type of this name, if there is one here. */
    public static Optional<DataType> named(String name, int length) {
        return Optional.ofNullable(
                switch (name.toUpperCase(Locale.ROOT)) {
                    case "VARBINARY", "BINARY" -> new DataType(Kind.VARBINARY, length);
                    case "VARCHAR", "CHAR" -> new DataType(Kind.VARCHAR, length);
                    case "NVARCHAR", "NCHAR" -> new DataType(Kind.NVARCHAR, length);
                    case "SYSNAME" -> new DataType(Kind.NVARCHAR, 128);
                    case "IMAGE" -> of(Kind.VARBINARY);
                    case "TEXT" -> of(Kind.VARCHAR);
                    case "NTEXT" -> of(Kind.NVARCHAR);
                    case "UNIQUEIDENTIFIER" -> of(Kind.UNIQUEIDENTIFIER);
                    case "BIT" -> of(Kind.BIT);
                    case "TINYINT" -> of(Kind.TINYINT);
                    case "SMALLINT" -> of(Kind.SMALLINT);
                    case "INT", "INTEGER" -> of(Kind.INT);
                    case "BIGINT" -> of(Kind.BIGINT);
                    case "DECIMAL", "NUMERIC", "MONEY", "FLOAT", "REAL" -> of(Kind.DECIMAL);
                    case "DATETIME", "DATETIME2", "SMALLDATETIME" -> of(Kind.DATETIME);
                    case "XML" -> of(Kind.XML);
                    default -> null;
                });
    }
}
