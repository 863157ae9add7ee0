PRAGMA application_id = 1212504146;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE dialects (server TEXT, model TEXT, dialect TEXT NOT NULL,
        PRIMARY KEY (server, model));
INSERT INTO "dialects" VALUES('http://127.0.0.1:33059/v1','scripted','{"response_format":"json_schema","limit_fields":["max_tokens","max_completion_tokens"],"takes_temperature":true,"takes_system_role":true}');
CREATE TABLE pending (key TEXT, server TEXT, request TEXT NOT NULL,
        wanted INTEGER NOT NULL, sent_as TEXT, failures INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (key, server));
CREATE TABLE replies (key TEXT, server TEXT, completion TEXT NOT NULL,
        provisional INTEGER NOT NULL, PRIMARY KEY (key, server));
INSERT INTO "replies" VALUES('3563b053584e0fe758a76627744de1ae40c478ab892adf2c9248b2035c8f2c96','http://127.0.0.1:33059/v1','{"content":"Answer: True","reasoning":"","finish_reason":"stop","prompt_tokens":7,"completion_tokens":4,"cached_tokens":0,"seconds":0.026,"refusal":null}',0);
COMMIT;
