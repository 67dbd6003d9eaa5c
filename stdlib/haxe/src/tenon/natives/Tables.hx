package tenon.natives;

/** What the exporter knows of the program. It writes the bodies. **/
extern class Tables {
	/** A row for each type: see `tenon.TypeValue`. **/
	static function types():String;

	/** Names and their data in hexadecimal, by turns. **/
	static function resources():Array<String>;
}
