import tenon.natives.Calendar;

/** The elements of what `Calendar.split` gives. **/
private enum abstract Part(Int) to Int {
	final Year;
	final Month;
	final Day;
	final Hour;
	final Minute;
	final Second;
	final Weekday;
	final Offset;
}

class Date {
	/** Spares `fromTime` a conversion. **/
	static inline final NO_YEAR:Int = 0x80000000;

	var time:Float;
	var localParts:Null<Array<Int>>;

	public function new(year:Int, month:Int, day:Int, hour:Int, min:Int, sec:Int) {
		time = year == NO_YEAR ? 0 : Calendar.join(year, month, day, hour, min, sec, true);
	}

	public static function now():Date
		return fromTime(Math.ffloor(1000 * Sys.time()));

	public static function fromTime(t:Float):Date {
		final date:Date = new Date(NO_YEAR, 0, 0, 0, 0, 0);
		date.time = t;
		return date;
	}

	public static function fromString(s:String):Date {
		inline function number(at:Int, digits:Int = 2):Int
			return readDigits(s, at, digits);

		return switch s.length {
			case 8: fromTime(Calendar.join(1970, 0, 1, number(0), number(3), number(6), false));
			case 10: new Date(number(0, 4), number(5) - 1, number(8), 0, 0, 0);
			case 19: new Date(number(0, 4), number(5) - 1, number(8), number(11), number(14), number(17));
			case _: throw invalid(s);
		};
	}

	public function getTime():Float
		return time;

	public function getFullYear():Int
		return local(Year);

	public function getMonth():Int
		return local(Month);

	public function getDate():Int
		return local(Day);

	public function getHours():Int
		return local(Hour);

	public function getMinutes():Int
		return local(Minute);

	public function getSeconds():Int
		return local(Second);

	public function getDay():Int
		return local(Weekday);

	public function getUTCFullYear():Int
		return utc(Year);

	public function getUTCMonth():Int
		return utc(Month);

	public function getUTCDate():Int
		return utc(Day);

	public function getUTCHours():Int
		return utc(Hour);

	public function getUTCMinutes():Int
		return utc(Minute);

	public function getUTCSeconds():Int
		return utc(Second);

	public function getUTCDay():Int
		return utc(Weekday);

	public function getTimezoneOffset():Int
		return Std.int(-local(Offset) / 60);

	@:keep public function toString():String {
		inline function two(n:Int):String
			return (n < 10 ? "0" : "") + n;

		return '${getFullYear()}-${two(getMonth() + 1)}-${two(getDate())} ${two(getHours())}:${two(getMinutes())}:${two(getSeconds())}';
	}

	function local(part:Part):Int {
		if (localParts == null)
			localParts = Calendar.split(time, true);
		return localParts[part];
	}

	function utc(part:Part):Int
		return Calendar.split(time, false)[part];

	static function readDigits(text:String, at:Int, count:Int):Int {
		var value:Int = 0;
		for (i in at...at + count) {
			final digit:Int = text.charCodeAt(i) - "0".code;
			if (digit < 0 || digit > 9)
				throw invalid(text);
			value = 10 * value + digit;
		}
		return value;
	}

	static function invalid(text:String):String
		return "Invalid date format : " + text;
}
