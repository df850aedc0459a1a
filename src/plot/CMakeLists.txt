add_layer(plot engine PkgConfig::CAIRO PkgConfig::PNG)
# The loops over points and pixels are written for the vectoriser.
set_source_files_properties(raster.c dot-painter.c PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
