# Static, so that assay starts where the package is not installed.
find_library(Z80EX_LIBRARY libz80ex.a)
if(NOT Z80EX_LIBRARY)
  message(STATUS "The target cpm is left out: it needs Debian's package libz80ex-dev")
  set(left_out EXCLUDE "^cpm/")
endif()

add_room(oracle ${left_out}
         LIBRARIES Unicorn::Static Zydis::Zydis PkgConfig::libelf fmt::fmt)

if(Z80EX_LIBRARY)
  target_link_libraries(oracle PUBLIC ${Z80EX_LIBRARY})
  set_source_files_properties(targets.cc PROPERTIES COMPILE_DEFINITIONS ASSAY_HAS_Z80EX)
endif()
