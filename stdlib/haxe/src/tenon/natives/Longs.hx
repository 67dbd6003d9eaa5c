package tenon.natives;

import tenon.I64;

/** The ops and natives on i64, and the bits of floating-point numbers. **/
extern class Longs {
	@:tenon.op("i64.add") static function add(a:I64, b:I64):I64;
	@:tenon.op("i64.sub") static function sub(a:I64, b:I64):I64;
	@:tenon.op("i64.mul") static function mul(a:I64, b:I64):I64;
	@:tenon.op("i64.div") static function div(a:I64, b:I64):I64;
	@:tenon.op("i64.rem") static function rem(a:I64, b:I64):I64;
	@:tenon.op("i64.and") static function and(a:I64, b:I64):I64;
	@:tenon.op("i64.or") static function or(a:I64, b:I64):I64;
	@:tenon.op("i64.xor") static function xor(a:I64, b:I64):I64;
	@:tenon.op("i64.shl") static function shl(a:I64, count:Int):I64;
	@:tenon.op("i64.shr") static function shr(a:I64, count:Int):I64;
	@:tenon.op("i64.ushr") static function ushr(a:I64, count:Int):I64;
	@:tenon.op("i64.eq") static function eq(a:I64, b:I64):Bool;
	@:tenon.op("i64.lt") static function lt(a:I64, b:I64):Bool;
	@:tenon.op("i64.le") static function le(a:I64, b:I64):Bool;
	@:tenon.op("i64.ult") static function ult(a:I64, b:I64):Bool;
	@:tenon.op("i64.from_i32") static function ofInt(v:Int):I64;
	@:tenon.op("i64.from_u32") static function ofUnsigned(v:Int):I64;
	@:tenon.op("i64.from_f64") static function ofFloat(v:Float):I64;
	@:tenon.op("i32.from_i64") static function low(v:I64):Int;

	@:tenon.native("i64.to_string") static function format(v:I64):String;
	@:tenon.op("f64.to_bits") static function bitsOfDouble(v:Float):I64;
	@:tenon.op("f64.from_bits") static function doubleOfBits(bits:I64):Float;
	@:tenon.op("f32.to_bits") static function bitsOfSingle(v:Float):Int;
	@:tenon.op("f32.from_bits") static function singleOfBits(bits:Int):Float;
}
