package tenon.natives;

/** Times are milliseconds since 1970 began in UTC. **/
extern class Calendar {
	@:tenon.native("date.split") static function split(time:Float, local:Bool):Array<Int>;
	@:tenon.native("date.join") static function join(year:Int, month:Int, day:Int, hour:Int, minute:Int, second:Int, local:Bool):Float;
}
