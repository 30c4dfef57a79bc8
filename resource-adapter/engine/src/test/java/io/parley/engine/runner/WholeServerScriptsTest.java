package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.FailureFilter;
import io.parley.QueueStatus;
import io.parley.engine.admin.ScriptedBroker;
import org.junit.jupiter.api.Test;

/** Scripts for a whole SQL Server, with its several databases and its other endpoints. */
class WholeServerScriptsTest extends ScriptedBroker {
    private static final String SIGNING = """
            USE Library
            CREATE CERTIFICATE Signer ENCRYPTION BY PASSWORD = 'p' WITH SUBJECT = 'Signs'
            BACKUP CERTIFICATE Signer TO FILE = 'E:\\certs\\signer.cer'
                WITH PRIVATE KEY (FILE = 'E:\\certs\\signer.pvk', ENCRYPTION BY PASSWORD = 'p')
            USE master
            CREATE CERTIFICATE Signer FROM FILE = 'e:\\Certs\\Signer.cer'
                WITH PRIVATE KEY (FILE = 'E:\\certs\\signer.pvk', DECRYPTION BY PASSWORD = 'p')
            CREATE CERTIFICATE SignerCopy FROM FILE = 'E:\\certs\\signer.cer'
            CREATE LOGIN Signed FROM CERTIFICATE SignerCopy
            CREATE QUEUE Loans
            """;
    private static final String MIRRORING = """
            DROP ENDPOINT Mirror
            CREATE ENDPOINT Mirror AS TCP (LISTENER_PORT = 5022) FOR DATABASE_MIRRORING (ROLE = ALL)
            ALTER ENDPOINT mirror STATE = STARTED
            ALTER AUTHORIZATION ON ENDPOINT::Mirror TO sa
            GRANT CONNECT ON ENDPOINT::Mirror TO partner
            REVOKE CONNECT ON ENDPOINT::[TSQL Default TCP] FROM public
            CREATE CERTIFICATE Code FROM EXECUTABLE FILE = 'code.dll'
            CREATE LOGIN CodeLogin FROM CERTIFICATE Code
            CREATE USER CodeUser FOR CERTIFICATE Code
            DROP USER CodeUser
            CREATE QUEUE Loans
            """;
    private static final String HALF = """
            USE %1$s
            CREATE MESSAGE TYPE Loan VALIDATION = %2$s
            CREATE CONTRACT Lending (Loan SENT BY ANY)
            CREATE QUEUE %1$sQueue
            CREATE SERVICE %1$s ON QUEUE %1$sQueue (Lending)
            """;

    @Test
    void aBackupThatIsReadBackNeedsNoFile() {
        assertThat(admin().apply(SIGNING))
                .containsExactly(
                        "CREATE CERTIFICATE Signer",
                        "CREATE CERTIFICATE SignerCopy",
                        "CREATE LOGIN Signed",
                        "CREATE QUEUE Loans");
        assertThat(admin().apply(SIGNING)).isEmpty();
        String applied = engine.scripts().export();

        empty();
        run(SIGNING);

        assertThat(engine.scripts().export()).isEqualTo(applied);
    }

    @Test
    void aFileThatNoStatementHasWrittenMustBeThere() {
        assertThat(failure("CREATE CERTIFICATE C FROM FILE = 'c.cer' BACKUP CERTIFICATE C TO FILE = 'c.cer'")
                        .errorNumber())
                .isEqualTo(15208);
    }

    @Test
    void statementsAboutAnotherEndpointOrCertificateArePassedOver() {
        assertThat(admin().apply(MIRRORING)).containsExactly("CREATE QUEUE Loans");
        empty();
        run(MIRRORING);

        assertThat(engine.scripts().export()).isEqualTo("CREATE QUEUE [dbo].[Loans];\n");
    }

    @Test
    void aMisspelledEndpointIsStillAnErrorAndTheBrokersOwnIsNeverPassedOver() {
        assertThatThrownBy(() -> admin().apply(MIRRORING + "DENY CONNECT ON ENDPOINT::Miror TO partner"))
                .hasMessageContaining("'Miror', which does not exist");

        assertThat(admin().apply("""
                        GRANT CONNECT ON ENDPOINT::Hadr_endpoint TO partner
                        CREATE ENDPOINT Hadr_endpoint AS TCP (LISTENER_PORT = 4022) FOR SERVICE_BROKER""")).hasSize(2);
        run("REVOKE CONNECT ON ENDPOINT::Hadr_endpoint FROM partner");
        assertThat(engine.scripts().export()).doesNotContain("GRANT");
    }

    @Test
    void twoDatabasesShareWhatTheyCreateAlikeAlsoInTwoRuns() {
        run(HALF.formatted("Branch", "EMPTY"));
        run(HALF.formatted("Depot", "EMPTY"));

        assertThat(admin().queues()).extracting(QueueStatus::name).contains("BranchQueue", "DepotQueue");
        assertThat(failure(HALF.formatted("Van", "NONE"))).hasMessageContaining("'Loan' already exists");
        assertThat(failure(HALF.formatted("Depot", "EMPTY"))).hasMessageContaining("'DepotQueue' already exists");
        assertThat(failure("CREATE MESSAGE TYPE Loan VALIDATION = EMPTY").errorNumber())
                .isEqualTo(2714);
    }

    @Test
    void eachQueueIsShownByANameThatLeadsToIt() {
        run("CREATE QUEUE [a.b] CREATE QUEUE a.b WITH STATUS = OFF CREATE QUEUE a.c");

        assertThat(admin().queues()).extracting(QueueStatus::name).contains("a.b", "[a].[b]", "a.c");
        assertThat(admin().queueStatus("a.b").enabled()).isTrue();
        assertThat(admin().queueStatus("[a].[b]").enabled()).isFalse();
    }

    @Test
    void queuesThatLookAlikeHaveTheirOwnDeadLetters() {
        run("""
        CREATE QUEUE [a.b] CREATE QUEUE a.b
        CREATE SERVICE Dotted ON QUEUE [a.b] CREATE SERVICE InSchema ON QUEUE a.b ([DEFAULT])
        DECLARE @h UNIQUEIDENTIFIER
        BEGIN DIALOG @h FROM SERVICE Dotted TO SERVICE 'InSchema'
        SEND ON CONVERSATION @h ('unread')
        SELECT @h = conversation_handle FROM sys.conversation_endpoints WHERE is_initiator = 0
        END CONVERSATION @h
        """);

        assertThat(admin().queueStatus("[a].[b]").deadLetters()).isEqualTo(1);
        assertThat(admin().failures("[a].[b]", 10)).hasSize(1);
        assertThat(admin().queueStatus("a.b").deadLetters()).isZero();
        assertThat(admin().failures("a.b", 10)).isEmpty();
        assertThat(admin().failureGroups(FailureFilter.ALL.inQueue("a.b"))).isEmpty();
    }

    /** Dead letters are stored under this name, also by the last release. */
    @Test
    void aQueueThatLooksLikeNoOtherKeepsItsPlainName() {
        run("CREATE QUEUE sales.[orders.v2]");

        assertThat(admin().queueStatus("sales.[orders.v2]").name()).isEqualTo("sales.orders.v2");
    }

    @Test
    void namesThatLookAlikeAreToldApart() {
        run("CREATE QUEUE Q CREATE SERVICE [Caf\u00E9] ON QUEUE Q");

        assertThat(failure("DECLARE @h UNIQUEIDENTIFIER BEGIN DIALOG @h FROM SERVICE [Cafe\u0301] TO SERVICE 'x'"))
                .hasMessageContaining("U+0301 COMBINING ACUTE ACCENT");
    }
}
