BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE hands (
	table_id VARCHAR(32) NOT NULL, 
	hand_index INTEGER NOT NULL, 
	last_version INTEGER NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (table_id, hand_index)
);
INSERT INTO "hands" VALUES('qem8x2wcwbzw',0,48,'{"format":1,"hand":{"start":{"hands":[["AS","7H","7C","TS"],["5D","6C","QC","KS"],["2H","4C","7D","TC"]],"table":["AH","6H","9S","9C"],"builds":[],"stock":["2C","4S","3D","9H","8C","JC","4D","5H","9D","JH","6D","8S","KD","AC","8D","KC","3S","7S","3C","QD","QS","6S","8H","TD","5C","2D","2S","JS","QH","JD","4H","AD","KH","5S","3H","TH"],"dealer":2,"turn":0,"partnerships":false,"last_capturer":null,"captured":[[],[],[]],"sweeps":[0,0,0]},"log":["0: AS takes AH","1: 6C takes 6H","2: 4C trails","0: 2C trails","1: 4S takes 4C","2: 2H takes 2C","0: 9H takes 9S","1: 5D trails","2: 7D trails","0: 7H takes 7D","1: 5H takes 5D","2: 9D takes 9C","0: 4D trails","1: 8C builds 12 with 4D","2: JC trails","0: JH takes JC","1: QC takes [12]","2: 3D trails","0: 7C builds 10 with 3D","1: AC+3S+6D takes [10]","2: TC trails","0: TS takes TC","1: 6S trails","2: 8H trails","0: 3C trails","1: 5C builds 13 with 8H","2: 2D builds 8 with 6S","0: KD takes [13]","1: JS trails","2: 8S takes [8]","0: JD takes JS","1: 4H trails","2: 7S takes 3C 4H","0: 2S trails","1: 5S trails","2: AD builds 8 with 2S 5S","0: TH trails","1: QS trails","2: 8D takes [8]","0: TD takes TH","1: QD takes QS","2: 3H trails","0: KH trails","1: KS takes KH","2: QH trails","0: KC trails"],"shuffle":{"secret":"ed75bfe4418301f75ac297cc9195d27d38e7144e6cf4615a792c248b7a25ad9d","randomness":[]}},"contributors":[],"totals":[5,7,5],"receipts":[[2,0,"AS takes AH"],[3,1,"6C takes 6H"],[5,0,"2C trails"],[6,1,"4S takes 4C"],[8,0,"9H takes 9S"],[9,1,"5D trails"],[11,0,"7H takes 7D"],[12,1,"5H takes 5D"],[14,0,"4D trails"],[15,1,"8C builds 12 with 4D"],[17,0,"JH takes JC"],[18,1,"QC takes [12]"],[20,0,"7C builds 10 with 3D"],[21,1,"AC+3S+6D takes [10]"],[23,0,"TS takes TC"],[24,1,"6S trails"],[26,0,"3C trails"],[27,1,"5C builds 13 with 8H"],[29,0,"KD takes [13]"],[30,1,"JS trails"],[32,0,"JD takes JS"],[33,1,"4H trails"],[35,0,"2S trails"],[36,1,"5S trails"],[38,0,"TH trails"],[39,1,"QS trails"],[41,0,"TD takes TH"],[42,1,"QD takes QS"],[44,0,"KH trails"],[45,1,"KS takes KH"],[47,0,"KC trails"]]}');
CREATE TABLE presence (
	table_id VARCHAR(32) NOT NULL, 
	device INTEGER NOT NULL, 
	node VARCHAR(32) NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (table_id, device, node)
);
INSERT INTO "presence" VALUES('qem8x2wcwbzw',1,'m4bdnhn9ubnh',1.7981699845807721615e+09);
INSERT INTO "presence" VALUES('qem8x2wcwbzw',0,'m4bdnhn9ubnh',1.79816998457455682757e+09);
CREATE TABLE tables (
	id VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	phase VARCHAR(8) NOT NULL, 
	updated DOUBLE NOT NULL, 
	computer_due DOUBLE, 
	document TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('qem8x2wcwbzw',52,'playing',1.79816995687444353101e+09,NULL,'{"invite":"ymSXFvFD8tHBaQNIh/+gQDRHwnHxjQtPWCF/cGS3SbE=","next_secret":"a4b565eee955f3534761bdc86b99eb6a0fd9470167f77da7090244a7efe018d8","created":1798169954.1822853,"start":"full","hints":false,"practice":false,"hands_played":1,"undos":0,"rematch":null,"format":1,"hand":{"start":{"hands":[["2C","9H","9C","JS"],["3H","9D","TD","KD"],["4S","6S","7H","JC"]],"table":["4C","5C","JH","QD"],"builds":[],"stock":["9S","2H","KS","8S","6H","AS","6D","2S","5D","7S","TC","6C","QH","AD","4H","3S","3C","QC","KC","3D","8H","AH","KH","5S","TH","4D","8D","2D","7C","AC","JD","QS","TS","5H","8C","7D"],"dealer":0,"turn":1,"partnerships":false,"last_capturer":null,"captured":[[],[],[]],"sweeps":[0,0,0]},"log":["1: 9D takes 4C 5C","2: JC takes JH"],"shuffle":{"secret":"d38404104550f2695917085b8d6b5b65b9480ef25e4dfd75450b919931b2b079","randomness":[]}},"contributors":[],"totals":[5,7,5],"receipts":[[50,1,"9D takes 4C 5C"]],"terms":{"preset":"casual","switches":{},"players":3,"partnerships":false,"target":21,"hands":null},"seats":[{"level":null,"token":"3oHMxSUV1sgO2dnmMIQ83YhbFL2xFrXTFS0Htxzczf4=","name":"North","device":0,"since":1798169954.1822853,"host":true,"ready":false,"stand_in":false,"randomness":null,"transfer":null,"transfer_until":0},{"level":null,"token":"7iaJKuFQgIfx8xxFZYFqwwGwjrtB3h/Has62TZ039UQ=","name":"南家","device":1,"since":1798169954.2413964,"host":false,"ready":false,"stand_in":false,"randomness":null,"transfer":null,"transfer_until":0},{"level":"builder","token":null,"name":"","device":0,"since":0,"host":false,"ready":false,"stand_in":false,"randomness":null,"transfer":null,"transfer_until":0}]}');
CREATE INDEX ix_tables_computer_due ON tables (computer_due);
COMMIT;
