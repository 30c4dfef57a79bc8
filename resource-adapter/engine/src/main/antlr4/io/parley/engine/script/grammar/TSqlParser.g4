// The statements of Service Broker, and as much T-SQL around them as a query window needs.
//
// Scanner makes the tokens, because sqlcmd's variables and lines have no place in a lexer grammar. StatementBoundaries cuts
// them into statements, so each of the entry rules (definition, conversation, control, condition) reads just one.
parser grammar TSqlParser;

tokens {
    WORD, QUOTED_NAME, VARIABLE, TEXT, UNICODE_TEXT, WHOLE_NUMBER, DECIMAL_NUMBER, BYTES, OPENING, CLOSING,
    COMMA, DOT, COLON, COLONS, SEMICOLON, EQUALS, COMPARISON, PLUS, MINUS, STAR, SLASH, PERCENT, BATCH_END,
    DIRECTIVE, STRAY,

    // Everything after STRAY is a keyword, spelled as it is named.
    ACTION, ACTIVATION, ACTIVE, ADD, ADDRESS, AES, ALGORITHM, ALL, ALTER, AND, ANONYMOUS, ANY, AS, ASC,
    ASYMMETRIC, AUTHENTICATION, AUTHORIZATION, BACKUP, BEGIN, BEGIN_DIALOG, BETWEEN, BINARY, BINDING, BROKER,
    BROKER_INSTANCE, BROKER_MESSAGE_FAILED, BROKER_QUEUE_DISABLED, BY, CASCADE, CASE, CAST, CERTIFICATE,
    CLEANUP, COLLATE, COLLECTION, COMMIT, CONTRACT, CONTRACT_NAME, CONVERSATION, CONVERSATION_GROUP_ID,
    CONVERSATION_HANDLE, CONVERT, CREATE, CRON, DATABASE, DAY, DAYS, DEAD_LETTER, DECLARE, DECRYPTION, DEFAULT, DELAY, DENY,
    DESC, DESCRIPTION, DIALOG, DISABLED, DISABLE_BROKER, DISABLE_QUEUE, DISTINCT, DROP, EACH, EARLIEST, ELSE, EMPTY, ENABLED,
    ENABLE_BROKER, ENCRYPTION, END, ENDPOINT, ERROR, ERROR_BROKER_CONVERSATIONS, EVENT, EXEC, EXECUTE, EXISTS,
    EXPIRY_DATE, EXTERNAL, FAN_IN, FILE, FIRE, FOR, FORMAT, FROM, GET, GRANT, GROUP, HONOR_BROKER_PRIORITY, HOUR, HOURS, IF, IN,
    INITIATOR, INNER, INTO, IS, JOIN, KERBEROS, KEY, LEFT, LIFETIME, LIKE, LISTENER_IP, LISTENER_PORT,
    LOCAL_SERVICE_NAME, LOGIN, MAX_ATTEMPTS, MAX_QUEUE_READERS, MAX_RATE, MAX_RETRY_DELAY, MESSAGE, MESSAGE_FORWARDING,
    MESSAGE_FORWARD_SIZE, MINUTE, MINUTES, MIRROR_ADDRESS, MISSED, MOVE, NEGOTIATE, NEW_BROKER, NONE, NOT, NOTIFICATION, NOW, NTLM, NULL,
    OBJECT, OFF, ON, ONCE, OPTION, OR, ORDER, OUTER, OWNER, PARK, PASSWORD, PER, POISON_MESSAGE_HANDLING, PRIMARY, PRINT,
    PRIORITY, PRIORITY_LEVEL, PRIVATE, PROCEDURE_NAME, PUBLISH, QUEUE, QUEUE_ACTIVATION, RAISERROR, RC4, REBUILD,
    RECEIVE, RELATED_CONVERSATION, RELATED_CONVERSATION_GROUP, REMOTE, REMOTE_SERVICE_NAME, REMOVE, REORGANIZE,
    REQUIRED, RETENTION, RETRY_DELAY, RETURN, REVOKE, ROLLBACK, ROUTE, SCHEDULE, SCHEMA, SECOND, SELECT, SELF, SEND, SENT,
    SERVICE, SERVICE_BROKER, SERVICE_NAME, SET, START, STARTED, START_DATE, STATE, STATUS, STOPPED, SUBJECT, SUBSCRIPTION,
    SUPPORTED,
    TABLE, TARGET, TCP, THEN, THROW, TIME, TIMEOUT, TIMER, TO, TOP, TOPIC, TRAN, TRANSACTION, TYPE, USER, VALIDATION,
    VALID_XML, WAITFOR, WELL_FORMED_XML, WHEN, WHERE, WINDOWS, WITH, WITHOUT, WORK, XML, ZONE
}
// Definitions

definition : (CREATE created | ALTER altered | DROP dropped | permissionChange | backup) EOF ;

created
    : messageType | contract | queue | service | priority | notification | schemaCollection
    | route | binding | endpoint | certificate | user | login | topic | subscription | schedule
    ;

altered
    : messageType | queue | serviceChange | priority | schemaAddition
    | route | bindingChange | endpoint | certificateChange | userChange | ownerChange | scheduleChange | database
    ;

dropped
    : QUEUE ifExists? qualifiedName
    | XML SCHEMA COLLECTION ifExists? qualifiedName
    | EVENT NOTIFICATION name (COMMA name)* ON QUEUE qualifiedName
    | SUBSCRIPTION ifExists? name ON TOPIC name
    | TOPIC ifExists? name
    | SCHEDULE ifExists? name
    | plainKind ifExists? name
    ;

plainKind
    : MESSAGE TYPE | CONTRACT | SERVICE | BROKER PRIORITY | ROUTE | REMOTE SERVICE BINDING
    | ENDPOINT | CERTIFICATE | USER | LOGIN
    ;

ifExists : IF EXISTS ;
owner : AUTHORIZATION name ;

messageType : MESSAGE TYPE name owner? (VALIDATION EQUALS validation)? ;
validation : NONE | EMPTY | WELL_FORMED_XML | VALID_XML WITH SCHEMA COLLECTION qualifiedName ;

contract : CONTRACT name owner? OPENING contractMessage (COMMA contractMessage)* CLOSING ;
contractMessage : name SENT BY sender=(INITIATOR | TARGET | ANY) ;

queue
    : QUEUE qualifiedName
      ( (WITH queueOption (COMMA? queueOption)*)? (ON (name | string))?
      | upkeep=(REBUILD | REORGANIZE) (WITH OPENING (~CLOSING)* CLOSING)?
      | upkeep=MOVE TO name
      )
    ;
queueOption
    : STATUS EQUALS onOff
    | RETENTION EQUALS onOff
    | ACTIVATION OPENING (DROP | activationOption (COMMA activationOption)*) CLOSING
    | POISON_MESSAGE_HANDLING OPENING poisonOption (COMMA poisonOption)* CLOSING
    ;
activationOption
    : STATUS EQUALS onOff
    | PROCEDURE_NAME EQUALS qualifiedName
    | MAX_QUEUE_READERS EQUALS number
    | MAX_RATE EQUALS (NONE | number PER period=(SECOND | MINUTE | HOUR))
    | (EXECUTE | EXEC) AS (SELF | OWNER | string)
    ;
poisonOption
    : STATUS EQUALS onOff
    | (MAX_ATTEMPTS | RETRY_DELAY | MAX_RETRY_DELAY) EQUALS number
    | ACTION EQUALS action=(DISABLE_QUEUE | PARK | DEAD_LETTER)
    ;

service
    : SERVICE name owner? ON QUEUE qualifiedName (OPENING contracts+=name (COMMA contracts+=name)* CLOSING)?
    ;
serviceChange : SERVICE name (ON QUEUE qualifiedName)? (OPENING contractChange (COMMA contractChange)* CLOSING)? ;
contractChange : (ADD | DROP) CONTRACT name ;

priority
    : BROKER PRIORITY name FOR CONVERSATION (SET OPENING (priorityOption (COMMA priorityOption)*)? CLOSING)?
    ;
priorityOption
    : (CONTRACT_NAME | LOCAL_SERVICE_NAME) EQUALS (ANY | name)
    | REMOTE_SERVICE_NAME EQUALS (ANY | string)
    | PRIORITY_LEVEL EQUALS (DEFAULT | number)
    ;

notification
    : EVENT NOTIFICATION name ON QUEUE qualifiedName (WITH FAN_IN)? FOR event (COMMA event)*
      TO SERVICE target=string COMMA broker=string
    ;
event : QUEUE_ACTIVATION | BROKER_QUEUE_DISABLED | BROKER_MESSAGE_FAILED ;

topic : TOPIC name FROM SERVICE name (ON CONTRACT name)? (WITH history)? ;
history : RETENTION EQUALS number unit=(MINUTE | MINUTES | HOUR | HOURS | DAY | DAYS) ;

subscription
    : SUBSCRIPTION name ON TOPIC name TO SERVICE to=string (WHERE anyHeaders)? (START FROM (EARLIEST | NOW | since=string))?
    ;
anyHeaders : allHeaders (OR allHeaders)* ;
allHeaders : headerTest (AND headerTest)* ;
headerTest : NOT* (OPENING anyHeaders CLOSING | headerCondition) ;
headerCondition
    : name
      ( operator=(EQUALS | COMPARISON) headerValue
      | IS NOT? NULL
      | NOT? (LIKE string | IN OPENING headerValue (COMMA headerValue)* CLOSING)
      )
    ;
headerValue : string | number ;

schedule
    : SCHEDULE name cron FROM SERVICE from=name TO SERVICE to=string (ON CONTRACT contractName=name)?
      (MESSAGE TYPE type=name)? (OPENING body=string CLOSING)? (WITH scheduleOption (COMMA scheduleOption)*)?
    ;
scheduleChange : SCHEDULE name cron? (WITH scheduleOption (COMMA scheduleOption)*)? ;
cron : CRON fields=string (TIME ZONE zone=string)? ;
scheduleOption : STATUS EQUALS onOff | MISSED EQUALS missed=(ONCE | EACH) ;

schemaCollection : XML SCHEMA COLLECTION qualifiedName AS value ;
schemaAddition : XML SCHEMA COLLECTION qualifiedName ADD value ;

route : ROUTE name owner? WITH routeOption (COMMA routeOption)* ;
routeOption
    : (SERVICE_NAME | BROKER_INSTANCE | ADDRESS | MIRROR_ADDRESS) EQUALS string
    | LIFETIME EQUALS number
    ;

binding : REMOTE SERVICE BINDING name owner? TO SERVICE string WITH bindingOption (COMMA bindingOption)* ;
bindingChange : REMOTE SERVICE BINDING name WITH bindingOption (COMMA bindingOption)* ;
bindingOption : USER EQUALS name | ANONYMOUS EQUALS onOff ;

endpoint
    : ENDPOINT name owner? (STATE EQUALS state=(STARTED | STOPPED | DISABLED))?
      (AS TCP OPENING (endpointOption (COMMA? endpointOption)*)? CLOSING)?
      (FOR SERVICE_BROKER (OPENING (endpointOption (COMMA? endpointOption)*)? CLOSING)?)?
    ;
endpointOption
    : (LISTENER_PORT | MESSAGE_FORWARD_SIZE) EQUALS number
    | LISTENER_IP EQUALS (ALL | OPENING address CLOSING | address)
    | AUTHENTICATION EQUALS (windows (CERTIFICATE name)? | CERTIFICATE name windows?)
    | ENCRYPTION EQUALS choice=(DISABLED | SUPPORTED | REQUIRED) (ALGORITHM (AES | RC4)+)?
    | MESSAGE_FORWARDING EQUALS choice=(ENABLED | DISABLED)
    ;
address : DECIMAL_NUMBER | QUOTED_NAME | string ;
windows : WINDOWS (NTLM | KERBEROS | NEGOTIATE)? ;

certificate
    : CERTIFICATE name owner?
      ( FROM (FILE EQUALS string | BINARY EQUALS BYTES) (WITH privateKey)?
      | password? WITH certificateOption (COMMA certificateOption)*
      )
      active?
    ;
certificateOption : (SUBJECT | START_DATE | EXPIRY_DATE) EQUALS string ;
certificateChange : CERTIFICATE name (REMOVE PRIVATE KEY | WITH (privateKey | active)) ;
privateKey : (FORMAT EQUALS string COMMA)? PRIVATE KEY OPENING keyOption (COMMA keyOption)* CLOSING ;
keyOption : FILE EQUALS string | BINARY EQUALS BYTES | ALGORITHM EQUALS string | password ;
backup : BACKUP CERTIFICATE name TO FILE EQUALS string (WITH privateKey)? ;
password : (ENCRYPTION | DECRYPTION) BY PASSWORD EQUALS string ;
active : ACTIVE FOR BEGIN_DIALOG EQUALS onOff ;

user
    : USER name
      ((FOR | FROM) (LOGIN loginName=name | CERTIFICATE certificateName=name | (EXTERNAL | ASYMMETRIC KEY) name) | WITHOUT LOGIN)?
      (WITH userOption (COMMA userOption)*)?
    ;
userChange : USER name WITH userOption (COMMA userOption)* ;
userOption : option=name EQUALS (setting=name | string | BYTES | number | onOff | NULL) ;
login : LOGIN name FROM CERTIFICATE name ;

ownerChange : AUTHORIZATION ON plainKind COLONS name TO (SCHEMA OWNER | name) ;

permissionChange
    : (GRANT | DENY | REVOKE (GRANT OPTION FOR)?) permission (COMMA permission)* (ON securable)?
      (TO | FROM) grantees+=name (COMMA grantees+=name)* (WITH GRANT OPTION)? CASCADE? (AS name)?
    ;
permission : (~(COMMA | ON | TO | FROM))+ ;
securable : ((plainKind | XML SCHEMA COLLECTION | OBJECT | DATABASE) COLONS)? qualifiedName ;

database : DATABASE name SET databaseOption (COMMA databaseOption)* (WITH .*?)? ;
databaseOption
    : ENABLE_BROKER | DISABLE_BROKER | NEW_BROKER | ERROR_BROKER_CONVERSATIONS
    | HONOR_BROKER_PRIORITY EQUALS? onOff
    | other=WORD (~(COMMA | WITH))*
    ;

// Conversations

conversation
    : (BEGIN (beginDialog | beginTimer) | send | publish | fire | receive | getGroup | waitFor | moveDialog | endDialog) EOF
    ;

beginDialog
    : DIALOG CONVERSATION? VARIABLE FROM SERVICE from=nameOrVariable TO SERVICE to=value (COMMA broker=value)?
      (ON CONTRACT contractName=nameOrVariable)? (WITH dialogOption (COMMA dialogOption)*)?
    ;
dialogOption
    : (RELATED_CONVERSATION | RELATED_CONVERSATION_GROUP | LIFETIME) EQUALS value
    | ENCRYPTION EQUALS onOff
    ;
beginTimer : CONVERSATION TIMER OPENING value CLOSING TIMEOUT EQUALS value ;

send
    : SEND ON CONVERSATION (handle | OPENING handle (COMMA handle)* CLOSING)
      (MESSAGE TYPE nameOrVariable)? (OPENING body=value CLOSING)?
    ;
handle : VARIABLE | string ;

publish : PUBLISH ON TOPIC topicName=nameOrVariable (MESSAGE TYPE type=nameOrVariable)? (OPENING body=value CLOSING)? ;

fire : FIRE SCHEDULE nameOrVariable ;

receive
    : RECEIVE top? item (COMMA item)* FROM qualifiedName (INTO VARIABLE)?
      (WHERE column=(CONVERSATION_HANDLE | CONVERSATION_GROUP_ID) EQUALS value)?
    ;
getGroup : GET CONVERSATION GROUP VARIABLE FROM qualifiedName ;
waitFor : WAITFOR (DELAY value | OPENING (receive | getGroup) CLOSING (COMMA TIMEOUT value)?) ;
moveDialog : MOVE CONVERSATION value TO value ;
endDialog
    : END CONVERSATION dialog=value (WITH (CLEANUP | ERROR EQUALS code=value DESCRIPTION EQUALS description=value))?
    ;
nameOrVariable : name | VARIABLE | string ;

// The query window

control
    : ( DECLARE declaration (COMMA declaration)*
      | SET VARIABLE operator=(PLUS | MINUS | STAR | SLASH)? EQUALS value
      | query
      | PRINT value
      | (BEGIN (TRAN | TRANSACTION) | (COMMIT | ROLLBACK) (TRAN | TRANSACTION | WORK)?) nameOrVariable?
      | (THROW (value COMMA value COMMA value)? | RAISERROR OPENING value (COMMA value)+ CLOSING (WITH name (COMMA name)*)?)
      | RETURN
      )
      EOF
    ;
declaration : VARIABLE AS? (TABLE OPENING tableColumn (COMMA tableColumn)* CLOSING | dataType (EQUALS value)?) ;
tableColumn : name dataType (NOT? NULL | PRIMARY KEY)* ;
dataType : name (OPENING (length=WHOLE_NUMBER (COMMA WHOLE_NUMBER)? | qualifiedName) CLOSING)? ;

condition : expression EOF ;

query
    : SELECT DISTINCT? top? item (COMMA item)* (FROM source join*)? (WHERE expression)? (ORDER BY sortKey (COMMA sortKey)*)?
    ;
top : TOP (WHOLE_NUMBER | OPENING value CLOSING) ;
item : (name DOT)? STAR | VARIABLE EQUALS value | alias EQUALS value | value (AS? alias)? ;
alias : name | string ;
source : (qualifiedName | VARIABLE) (AS? name)? (WITH? OPENING WORD (COMMA WORD)* CLOSING)? ;
join : (INNER | LEFT OUTER?)? JOIN source ON expression ;
sortKey : value (ASC | DESC)? ;

expression : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation : NOT* predicate ;
predicate
    : EXISTS OPENING query CLOSING
    | value
      ( (EQUALS | COMPARISON) value
      | IS NOT? NULL
      | NOT? (LIKE value | BETWEEN value AND value | IN OPENING (query | value (COMMA value)*) CLOSING)
      )?
    ;
value : product ((PLUS | MINUS) product)* ;
product : signed ((STAR | SLASH | PERCENT) signed)* ;
signed : (PLUS | MINUS)* primary (COLLATE name)? ;
primary
    : NULL | WHOLE_NUMBER | DECIMAL_NUMBER | BYTES | string | VARIABLE
    | CAST OPENING value AS dataType CLOSING
    | CONVERT OPENING dataType COMMA value (COMMA value)? CLOSING
    | CASE value? (WHEN expression THEN results+=value)+ (ELSE otherwise=value)? END
    | OPENING (query | expression) CLOSING
    | LEFT arguments
    | qualifiedName arguments?
    ;
arguments : OPENING (STAR | expression (COMMA expression)*)? CLOSING ;

// Words

onOff : ON | OFF ;
number : MINUS? (WHOLE_NUMBER | DECIMAL_NUMBER) ;
string : TEXT | UNICODE_TEXT ;
qualifiedName : name (DOT DOT? name)* ;

// Any word but those that T-SQL reserves and this grammar needs to tell apart.
name
    : ~( VARIABLE | TEXT | UNICODE_TEXT | WHOLE_NUMBER | DECIMAL_NUMBER | BYTES | OPENING | CLOSING | COMMA | DOT
       | COLON | COLONS | SEMICOLON | EQUALS | COMPARISON | PLUS | MINUS | STAR | SLASH | PERCENT | BATCH_END
       | DIRECTIVE | STRAY | ADD | ALL | ALTER | AND | ANY | AS | ASC | AUTHORIZATION | BEGIN | BETWEEN | BY
       | CASCADE | CASE | COLLATE | CONVERT | CREATE | DESC | DISTINCT | DROP | ELSE | END | EXISTS | FOR | FROM | GROUP | IF
       | IN | INNER | INTO | IS | JOIN | LEFT | LIKE | NOT | NULL | OFF | ON | OR | ORDER | OUTER | SELECT | SET
       | TABLE | THEN | TO | TOP | TRAN | TRANSACTION | WHEN | WHERE | WITH
       )
    ;
