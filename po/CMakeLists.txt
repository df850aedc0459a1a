# The `pot` target, and a catalogue for each language in LINGUAS.
find_program(XGETTEXT xgettext REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ../src/*.[ch] ../data/*.ui ../data/*.xml ../data/*.desktop)
set(extract ${XGETTEXT} --from-code=UTF-8 --add-comments=Translators
    --package-name=${PROJECT_NAME} --package-version=${PROJECT_VERSION}
    --output=${PROJECT_BINARY_DIR}/${PROJECT_NAME}.pot)
add_custom_target(pot
  COMMAND ${extract} -k_ -kN_ -kTRANSLATABLE -kC_:1c,2 -kNC_:1c,2 -kg_dngettext:2,3 ${sources}
  COMMAND ${extract} --join-existing --language=Desktop -k -kTitle -kText -kTask -kButton
          data/tour/tour.ini
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Writing ${PROJECT_NAME}.pot" VERBATIM)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS LINGUAS)
file(STRINGS LINGUAS languages REGEX "^[^#]")
foreach(language ${languages})
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${language}.po)
  add_custom_command(OUTPUT ${language}.mo DEPENDS ${source}
    COMMAND ${MSGFMT} --check-format --output-file=${language}.mo ${source})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${language}.mo
          DESTINATION ${CMAKE_INSTALL_LOCALEDIR}/${language}/LC_MESSAGES RENAME ${PROJECT_NAME}.mo)
endforeach()
list(TRANSFORM languages APPEND .mo)
add_custom_target(catalogues ALL DEPENDS ${languages})
