/** The class is in a module of its own, where the macro context can find it. **/
typedef Sys = tenon.System;
