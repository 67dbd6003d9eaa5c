package tenon;

/** The IR's i64. Programs use it through `haxe.Int64`. **/
@:coreType @:notNull abstract I64 {}
