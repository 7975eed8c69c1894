playproof_stage(layout USES game script
  PACKAGES pangocairo pangofc fontconfig harfbuzz librsvg-2.0 libdeflate libqrencode)
playproof_embed(layout built_in_layout_files ${PROJECT_SOURCE_DIR}/layouts)
