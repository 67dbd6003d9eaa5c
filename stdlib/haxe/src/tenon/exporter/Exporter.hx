package tenon.exporter;

#if macro
import haxe.macro.Context;
import haxe.macro.Type;

/**
	Writes the program that Haxe has typed as typed-tree JSON, to `program.json` in the folder that
	`-D tenon-output` names.

	Every run of Haxe types this package and then interprets it, so it imports little, and leaves
	to the importer whatever that can work out.
**/
class Exporter {
	static var isInUse:Bool = false;

	/** The driver calls it, and so does `-lib tenon`. **/
	public static function use():Void {
		if (isInUse)
			return;
		isInUse = true;
		// haxe.macro.Compiler would take longer to load than all the rest.
		api("define")("target.threaded", "true");
		var types:Array<Type> = [];
		Context.onGenerate(all -> eliminateFromLibrary(types = all));
		// By then dead code is gone, and constructors have their fields' initializers.
		Context.onAfterGenerate(() -> write(types));
	}

	public static inline function api(name:String):Dynamic
		return eval.vm.Context.callMacroApi(name);

	/** Haxe keeps all of a class that is not in its own library, unless it is told otherwise. **/
	static function eliminateFromLibrary(types:Array<Type>):Void {
		final root:String = Output.rootOf("tenon/Boot.hx");
		for (type in types) {
			switch type {
				case TInst(_.get() => c, _) if (Context.getPosInfos(c.pos).file.indexOf(root) == 0):
					c.meta.add(":dce", [], c.pos);
				case _:
			}
		}
	}

	static function write(types:Array<Type>):Void {
		final folder:Null<String> = Context.definedValue("tenon-output");
		if (folder == null)
			Context.fatalError("Name a folder for Tenon's output: -D tenon-output=DIR", Context.currentPos());
		final first:Declarations = new Declarations(types, []);
		var text:String = first.write(mainModule());
		if (first.types.foundTwins)
			text = new Declarations(types, first.types.twins).write(mainModule());
		sys.FileSystem.createDirectory(folder);
		sys.io.File.saveContent(folder + "/program.json", text);
	}

	static function mainModule():Null<String> {
		final arguments:Array<String> = Sys.args();
		for (i in 1...arguments.length) {
			if (["-m", "-main", "--main"].contains(arguments[i - 1]))
				return ~/\.hx$/.replace(arguments[i], "").split("/").join(".");
		}
		return null;
	}
}
#end
