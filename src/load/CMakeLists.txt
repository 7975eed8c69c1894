playproof_stage(load USES game spreadsheet PACKAGES md4c)

# A spreadsheet's "Layout" column is ours only if it names layouts, so the loader needs their names.
file(GLOB built_in CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/layouts
     ${PROJECT_SOURCE_DIR}/layouts/*.toml)
list(JOIN built_in " " built_in)
set_source_files_properties(table_rows.cpp PROPERTIES
  COMPILE_DEFINITIONS "PLAYPROOF_BUILT_IN_LAYOUTS=\" ${built_in} \"")
