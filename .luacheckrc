std = "lua54"
max_line_length = 100

-- A game's script defines globals for the engine and for its scenarios to call.
allow_defined_top = true
ignore = { "131" }
read_globals = { "scenario", "parameters" }
globals = { "game" }

-- Scenarios see the globals of the rules beside them; the engine reports any that are misspelt.
files["**/scenarios.lua"] = { ignore = { "112", "113" } }
-- Annotations declare functions without bodies.
files["lua/*.d.lua"] = { ignore = { "21", "23", "24", "12" } }
