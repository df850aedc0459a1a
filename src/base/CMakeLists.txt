add_layer(base core PkgConfig::GLIB Threads::Threads)
target_compile_definitions(base PUBLIC
  GETTEXT_PACKAGE="${PROJECT_NAME}" PROJECT_VERSION="${PROJECT_VERSION}")
