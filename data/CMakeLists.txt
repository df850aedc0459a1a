# What is installed beside the programs. The window's own resources are compiled into it.
set(share ${CMAKE_INSTALL_DATADIR})

function(install_help program)
  configure_file(man/${program}.1 ${program}.1 @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES completion/pendulum DESTINATION ${share}/bash-completion/completions
          RENAME ${program})
endfunction()

# Merges the catalogues into a file, whose format is desktop or xml.
function(install_translated name format destination)
  set(po ${PROJECT_SOURCE_DIR}/po)
  set(template ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  file(GLOB catalogues CONFIGURE_DEPENDS ${po}/*.po)
  add_custom_command(OUTPUT ${name} DEPENDS ${template} ${po}/LINGUAS ${catalogues}
    COMMAND ${MSGFMT} --${format} --template=${template} -d ${po} --output-file=${name})
  add_custom_target(translate-${name} ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${name})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${share}/${destination})
endfunction()

install_help(pendulum)
if(NOT TARGET double-pendulum)
  return()
endif()

install_help(double-pendulum)
install_translated(${APP_ID}.desktop desktop applications)
install_translated(${APP_ID}.metainfo.xml xml metainfo)
install_translated(${APP_ID}.mime.xml xml mime/packages)
install(FILES icons/scalable/apps/${APP_ID}.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
file(GLOB schemas CONFIGURE_DEPENDS *.gschema.xml)
install(FILES ${schemas} DESTINATION ${share}/glib-2.0/schemas)

install(CODE "set(share \"${share}\")
              set(compile_schemas \"${COMPILE_SCHEMAS}\")")
install(SCRIPT ${PROJECT_SOURCE_DIR}/cmake/refresh-caches.cmake)
