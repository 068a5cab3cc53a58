BEGIN TRANSACTION;
CREATE TABLE records (key TEXT PRIMARY KEY, text TEXT, expires REAL) WITHOUT ROWID;
INSERT INTO "records" VALUES('format','2',NULL);
INSERT INTO "records" VALUES('p:test:ann:hand:1-1-5-8t10','{"puzzles":{"1-1-5-8t10p1":{"hints":[{"kind":"strategy","text":"There is 1 solution. Make a fraction and divide by it: that can make a number bigger.","fact":"divide-fraction","at":1803902400.0019999,"message":["{first} {next}","",{"first":["There is {count:,} solution.","There are {count:,} solutions.",{"count":1}],"next":["Make a fraction and divide by it: that can make a number bigger.","",{}]}]},{"kind":"shape","text":"The last step divides one of your numbers by what the other three make.","fact":"/1","at":1803902400.0029998}],"solution":"8/(1-1/5)","warned":"subgoal"}}}',1.8116784000029997826e+09);
INSERT INTO "records" VALUES('p:test:ann:hand:1-2-7-7t10','{"puzzles":{"1-2-7-7t10p1":{"hints":[{"kind":"strategy","text":"There is 1 solution. Find a division that comes out whole, then adjust it to reach 10.","fact":"divide-first","at":1803902400.0089993,"message":["{first} {next}","",{"first":["There is {count:,} solution.","There are {count:,} solutions.",{"count":1}],"next":["Find a division that comes out whole, then adjust it to reach {target}.","",{"target":10}]}]}],"solution":"7+(7-1)/2","reread_at":1803902400.0099993}}}',1.81167840000999927525e+09);
INSERT INTO "records" VALUES('p:test:ann:hand:2-3-5-7t10','{"puzzles":{"2-3-5-7t10p1":{"hints":[{"kind":"strategy","text":"There are 7 solutions. Look for a factor pair: two values that multiply to 10.","fact":"factor-pair","at":1803902400.0049996,"message":["{first} {next}","",{"first":["There is {count:,} solution.","There are {count:,} solutions.",{"count":7}],"next":["Look for a factor pair: two values that multiply to {target}.","",{"target":10}]}]},{"kind":"shape","text":"The last step multiplies one of your numbers by what the other three make.","fact":"*1","at":1803902400.0059996},{"kind":"subgoal","text":"Make 2 from 2, 3 and 7, and keep 5 for last.","fact":"2:2 3 7","at":1803902400.0069995,"message":["Make {value} from {numbers}, and keep {last} for last.","",{"last":5,"value":"2","numbers":["{first} and {last}","",{"first":["{first}, {next}","",{"first":2,"next":3}],"last":7}]}]}],"solution":"5*(7-2-3)","warned":"subgoal"}}}',1.81167840000699949263e+09);
INSERT INTO "records" VALUES('p:test:ann:hand:3-6-25-50-75-100t952','{"puzzles":{"3-6-25-50-75-100t952":{"hints":[{"kind":"strategy","text":"There are 2 solutions. Look for a division that comes out exactly.","fact":"divide","at":1803902400.0119991,"message":["{first} {next}","",{"first":["There is {count:,} solution.","There are {count:,} solutions.",{"count":2}],"next":["Look for a division that comes out exactly.","",{}]}]},{"kind":"shape","text":"It takes 6 tiles. The last step is an addition.","fact":"+","at":1803902400.012999,"message":["{first} {next}","",{"first":["It takes {count} tile.","It takes {count} tiles.",{"count":6}],"next":["The last step is an addition.","",{}]}]}],"solution":"75*6/50*(100+3)+25","warned":"subgoal"}}}',1.81167840001299905779e+09);
INSERT INTO "records" VALUES('p:test:ann:profile','{"choices":{"test:@ann:":{"puzzle":"3-6-25-50-75-100t952","at":1803902400.0109992}},"seen":"1-1-5-8t10 2-3-5-7t10 1-2-7-7t10 3-6-25-50-75-100t952","hints":8,"locale":"ru"}',1.86697440001299905772e+09);
INSERT INTO "records" VALUES('u:149f66f113c6ae7dba29','{"by":"5e3d2b1c"}',1.80390330000299978253e+09);
INSERT INTO "records" VALUES('u:1b17542708f0ede51278','{"by":"cfe0a6ac"}',1.80390330000399971011e+09);
INSERT INTO "records" VALUES('u:2554e4142992939bfcfc','{"by":"e2d94b95"}',1.80390330001199913024e+09);
INSERT INTO "records" VALUES('u:3495410a8bbc541a2d41','{"by":"dbe6b5c2"}',1.8039033000089993477e+09);
INSERT INTO "records" VALUES('u:47923f88629eb9353e4f','{"by":"34e948be"}',1.8039033000049996375e+09);
INSERT INTO "records" VALUES('u:4b81b41bf61ce5e55f89','{"by":"3325bb0e"}',1.80390330000999927519e+09);
INSERT INTO "records" VALUES('u:5283e54d14b2204ebd68','{"by":"74b3b5ec"}',1.80390330000699949265e+09);
INSERT INTO "records" VALUES('u:85503470806a1f1a39fd','{"by":"6c6c10ae"}',1.80390330001299905781e+09);
INSERT INTO "records" VALUES('u:91ab8288f7743dc1788b','{"by":"8c520430"}',1803903300.001);
INSERT INTO "records" VALUES('u:ccf3b8c631fe2702cd9a','{"by":"17ace3d4"}',1.80390330000799942013e+09);
INSERT INTO "records" VALUES('u:d3fc5ff3275e3c0bf2fb','{"by":"f04434a6"}',1.80390330000199985505e+09);
INSERT INTO "records" VALUES('u:e6d25a09d6bf34480bdb','{"by":"0777e4e5"}',1.80390330001099920276e+09);
INSERT INTO "records" VALUES('u:f2436ceb560e0a513345','{"by":"bbd0d05d"}',1.80390330000599956507e+09);
CREATE TABLE scores (
    key TEXT REFERENCES records ON DELETE CASCADE, member TEXT, score REAL,
    PRIMARY KEY (key, member)
) WITHOUT ROWID;
CREATE INDEX by_expiry ON records (expires) WHERE expires IS NOT NULL;
CREATE INDEX by_score ON scores (key, score, member);
COMMIT;
