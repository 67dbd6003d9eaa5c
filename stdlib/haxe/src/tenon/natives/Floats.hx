package tenon.natives;

/** The ops and natives on f64. **/
extern class Floats {
	@:tenon.op("f64.add") static function add(a:Float, b:Float):Float;
	@:tenon.op("f64.mul") static function mul(a:Float, b:Float):Float;
	@:tenon.op("f64.div") static function div(a:Float, b:Float):Float;
	@:tenon.op("f64.neg") static function neg(v:Float):Float;
	@:tenon.op("f64.abs") static function abs(v:Float):Float;
	@:tenon.op("f64.sqrt") static function sqrt(v:Float):Float;
	@:tenon.op("f64.floor") static function floor(v:Float):Float;
	@:tenon.op("f64.ceil") static function ceil(v:Float):Float;
	@:tenon.op("f64.eq") static function eq(a:Float, b:Float):Bool;
	@:tenon.op("i32.from_f64") static function toInt(v:Float):Int;
	@:tenon.op("i32.from_bool") static function oneIf(condition:Bool):Int;

	@:tenon.native("math.sin") static function sin(v:Float):Float;
	@:tenon.native("math.cos") static function cos(v:Float):Float;
	@:tenon.native("math.tan") static function tan(v:Float):Float;
	@:tenon.native("math.asin") static function asin(v:Float):Float;
	@:tenon.native("math.acos") static function acos(v:Float):Float;
	@:tenon.native("math.atan") static function atan(v:Float):Float;
	@:tenon.native("math.atan2") static function atan2(y:Float, x:Float):Float;
	@:tenon.native("math.exp") static function exp(v:Float):Float;
	@:tenon.native("math.log") static function log(v:Float):Float;
	@:tenon.native("math.pow") static function pow(base:Float, exponent:Float):Float;
	@:tenon.native("math.random") static function random():Float;
}
