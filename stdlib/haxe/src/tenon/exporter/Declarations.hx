package tenon.exporter;

#if macro
import haxe.macro.Context;
import haxe.macro.Expr;
import haxe.macro.Type;
import tenon.exporter.Output.quote;
import tenon.exporter.Types.Erased;

/** Writes the document: the classes and enums, the tables that the library reads, and the entry. **/
class Declarations {
	static final HOOKS:Array<String> = ["add", "sub", "mul", "div", "rem", "neg", "lt", "le", "gt", "ge", "get", "set", "call", "arity", "cast", "report"];

	final out:Output = new Output();
	final text:StringBuf;
	public final types:Types;
	final expressions:Expressions;

	/** A row for each type, as `tenon.TypeValue` reads it. **/
	final rows:Array<String> = [];

	public function new(all:Array<Type>, twins:Map<String, String>) {
		text = out.text;
		types = new Types(twins);
		expressions = new Expressions(out, types);
		for (type in all) {
			switch type {
				case TInst(ref, _) if (!types.isDefined(ref.toString())):
					final c:ClassType = types.classes[ref.toString()] = ref.get();
					if (!c.isExtern && isUsed(c))
						types.need(ref.toString());
				case TEnum(ref, _):
					final e:EnumType = ref.get();
					if (!e.isExtern)
						types.enums[ref.toString()] = e;
					if (!e.isExtern && isUsed(e))
						types.need(ref.toString());
				case _:
			}
		}
	}

	static function isUsed(type:BaseType):Bool
		return type.meta.has(":used") || Context.definedValue("dce") == "no";

	public function write(main:Null<String>):String {
		text.add('{"type":"program","version":1,"object_class":"tenon.Structure","declarations":[\n');
		// Writing one type may add to the list.
		var next:Int = 0;
		while (next < types.needed.length) {
			final name:String = types.needed[next++];
			types.enums.exists(name) ? writeEnum(name, types.enums[name]) : writeClass(name, types.classes[name]);
			text.add(",\n");
		}
		writeTables();
		final hooks:Array<String> = [for (hook in HOOKS) '{"hook":"$hook","class":"tenon.Hooks","name":"${hook == "cast" ? "convert" : hook}"}'];
		text.add('],\n"hooks":[${hooks.join(",")}],\n"entry":${entry(main)},\n"types":[${types.table.join(",")}],\n"files":[${out.files.join(",")}]}\n');
		return text.toString();
	}

	function writeClass(name:String, c:ClassType):Void {
		final base:String = c.superClass == null ? "" : c.superClass.t.toString();
		final parent:String = types.twins.exists(name) ? types.twins[name] : base;
		final instance:Array<ClassField> = c.fields.get();
		final statics:Array<ClassField> = c.statics.get();
		final represents:Null<String> = Expressions.argumentOf(c.meta, ":tenon.represents");
		text.add('{"type":"class_declaration","name":${quote(name)}');
		if (c.isInterface)
			text.add(',"is_interface":true');
		else if (types.isDefined(parent))
			text.add(',"extends":${quote(types.need(parent))}');
		if (represents != null)
			text.add(',"represents":"$represents"');
		if (c.meta.has(":tenon.open"))
			text.add(',"is_open":true');
		if (c.init != null && isUsed(c)) {
			text.add(',"initializer":');
			expressions.write(c.init);
		}

		// A static method that can be replaced is a variable, and is set before the others.
		text.add(',"fields":[');
		var first:Bool = true;
		function separate():Void {
			text.add(first ? "\n" : ",\n");
			first = false;
		}
		for (field in statics.filter(isDynamic).concat(statics.filter(isStored))) {
			separate();
			text.add('{"is_static":true,"name":${quote(field.name)},"value_type":${types.erase(field.type)}');
			final value:Null<TypedExpr> = field.expr();
			if (value != null) {
				text.add(',"value":');
				expressions.write(value);
			}
			text.add("}");
		}
		for (field in (c.isInterface || represents != null || parent != base ? [] : instance.filter(isStored))) {
			separate();
			final type:Erased = field.meta.has(":optional") && types.erase(field.type).isScalar() ? ANY : types.erase(field.type);
			text.add('{"name":${quote(field.name)},"value_type":$type${c.meta.has(":tenon.hidden") ? ',"is_hidden":true' : ""}}');
		}

		text.add('],"methods":[');
		first = true;
		final constructors:Array<ClassField> = c.constructor == null || represents != null ? [] : [c.constructor.get()];
		for (field in (c.isInterface ? [] : constructors.concat(instance).filter(isMethod))) {
			separate();
			writeMethod(field, isDynamic(field) ? ',"is_dynamic":true' : "");
		}
		for (field in statics.filter(field -> isMethod(field) && !isDynamic(field))) {
			separate();
			writeMethod(field, ',"is_static":true');
		}
		text.add("]}");

		final interfaces:Array<String> = [for (each in c.interfaces) each.t.toString()];
		rows.push([name, c.isInterface ? "interface" : "class", base, interfaces.join(","), describe(instance), describe(statics)].join(";"));
	}

	function writeMethod(field:ClassField, flags:String):Void {
		text.add('{"name":${quote(field.name)}$flags');
		final value:Null<TypedExpr> = field.expr();
		switch [value == null ? null : value.expr, Context.follow(field.type)] {
			case [TFunction(f), _]:
				expressions.writeFunction(f, value.pos);
			case [_, TFun(arguments, result)]:
				final params:Array<String> = [for (each in arguments) '{"name":"","value_type":${each.opt ? ANY : types.erase(each.t)}}'];
				text.add(',"params":[${params.join(",")}],"return_type":${types.erase(result)}');
			case _:
		}
		text.add("}");
	}

	static function isMethod(field:ClassField):Bool
		return field.kind.match(FMethod(MethNormal | MethInline | MethDynamic));

	static function isDynamic(field:ClassField):Bool
		return field.kind.match(FMethod(MethDynamic));

	static function isStored(field:ClassField):Bool {
		return switch field.kind {
			case FVar(AccCall | AccNever | AccResolve, AccCall | AccNever): field.meta.has(":isVar");
			case FVar(_, _): true;
			case FMethod(_): false;
		}
	}

	/** Each name, after its flags: `g` has a getter, `s` a setter, `p` no storage, `d` can be replaced. **/
	static function describe(fields:Array<ClassField>):String {
		return [
			for (field in fields) switch field.kind {
				case FVar(read, write): (read.match(AccCall) ? "g" : "") + (write.match(AccCall) ? "s" : "") + (isStored(field) ? "" : "p") + ":" + field.name;
				case FMethod(MethMacro): continue;
				case FMethod(kind): (kind.match(MethDynamic) ? "d:" : ":") + field.name;
			}
		].join(",");
	}

	function writeEnum(name:String, e:EnumType):Void {
		final variants:Array<String> = [
			for (each in e.names) switch Context.follow(e.constructs[each].type) {
				case TFun(arguments, _): '{"name":"$each","params":[${[for (argument in arguments) types.erase(argument.t)].join(",")}]}';
				case _: '{"name":"$each"}';
			}
		];
		text.add('{"type":"enum_declaration","name":${quote(name)},"variants":[${variants.join(",")}]');
		final fields:Array<String> = [for (each in e.names) metadata(each, e.constructs[each].meta)].filter(field -> field != null);
		final parts:Array<String> = [metadata("obj", e.meta), fields.length == 0 ? null : entryOf("fields", objectOf(fields))].filter(part -> part != null);
		if (parts.length > 0)
			text.add(',"fields":[{"is_static":true,"name":"__meta__","value":${objectOf(parts)}}]');
		text.add("}");
		rows.push('$name;enum;;;;' + [for (each in e.names) ":" + each].join(","));
	}

	/** Haxe gives a class its `__meta__`, but leaves an enum's to the target. **/
	static function metadata(name:String, meta:MetaAccess):Null<String> {
		final entries:Array<String> = [
			for (each in meta.get()) if (each.name.charAt(0) != ":")
				entryOf(each.name, each.params.length == 0 ? "null" : arrayOf(each.params.map(constant)))
		];
		return entries.length == 0 ? null : entryOf(name, objectOf(entries));
	}

	static function constant(e:Expr):String {
		return switch e.expr {
			case EConst(CString(s, _)): quote(s);
			case EConst(CInt(digits)): Std.string(Std.parseInt(digits.split("_").join("")));
			case EConst(CFloat(digits)): Expressions.float(digits);
			case EConst(CIdent(word = "true" | "false" | "null")): word;
			case EUnop(OpNeg, _, operand): '{"type":"unary","operator":"neg","operand":${constant(operand)}}';
			case EParenthesis(inner): constant(inner);
			case EArrayDecl(elements): arrayOf(elements.map(constant));
			case EObjectDecl(fields): objectOf([for (field in fields) entryOf(field.field, constant(field.expr))]);
			case _: Context.error("Constant value expected", e.pos);
		}
	}

	static function entryOf(name:String, value:String):String
		return '{"name":${quote(name)},"value":$value}';

	static function objectOf(entries:Array<String>):String
		return '{"type":"object","fields":[${entries.join(",")}]}';

	static function arrayOf(elements:Array<String>):String
		return '{"type":"array","element":"Any","elements":[${elements.join(",")}]}';

	/** The bodies of `tenon.natives.Tables`. **/
	function writeTables():Void {
		final resources:Array<String> = [for (name => data in Context.getResources()) quote(name) + ',"' + data.toHex() + '"'];
		text.add('{"type":"class_declaration","name":"tenon.natives.Tables","methods":[\n');
		text.add('{"name":"types","is_static":true,"return_type":"String","body":${quote(rows.join("|"))}},\n');
		text.add('{"name":"resources","is_static":true,"body":${arrayOf(resources)}}]}');
	}

	function entry(main:Null<String>):String {
		final steps:Array<String> = [];
		function call(owner:String, name:String):Void {
			for (field in (types.isDefined(owner) ? types.classes[owner].statics.get() : [])) {
				if (field.name == name || Expressions.argumentOf(field.meta, ":realPath") == name)
					steps.push('{"type":"call","callee":{"type":"static","class":${quote(owner)},"name":${quote(field.name)}}}');
			}
		}
		// A function of the module itself comes before one of its class.
		final owners:Array<String> = types.needed.filter(name -> types.isDefined(name) && types.classes[name].module == main);
		for (name in owners.filter(name -> types.classes[name].kind.match(KModuleFields(_))))
			call(name, "main");
		for (name in owners.filter(name -> steps.length == 0 && isMainClass(types.classes[name], main)))
			call(name, "main");
		if (main != null && steps.length == 0)
			Context.fatalError('Tenon cannot find the main function of $main', Context.currentPos());
		call("sys.thread._Thread.Thread_Impl_", "processEvents");
		if (types.isDefined("tenon.Async"))
			steps.push('{"type":"native","name":"task.drain","params":[],"return_type":"Unit"}');
		return '{"type":"block","statements":[${steps.join(",")}]}';
	}

	static function isMainClass(c:ClassType, main:String):Bool
		return c.name == main.split(".").pop() || Expressions.argumentOf(c.meta, ":realPath") == main;
}
#end
