package tenon;

/** Reads hexadecimal digits. **/
class Hex {
	/** The byte that two character codes spell. It is negative unless both are digits. **/
	public static function byte(high:Int, low:Int):Int
		return digit(high) << 4 | digit(low);

	static function digit(code:Int):Int {
		if (code >= "0".code && code <= "9".code)
			return code - "0".code;
		final lower:Int = code | 0x20;
		return lower >= "a".code && lower <= "f".code ? lower - "a".code + 10 : -1;
	}
}
