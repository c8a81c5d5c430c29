# Parsing the headers is most of what a tool's own file costs, so the files are one target and share a
# precompiled header. Older versions of Meson cannot take such a target apart in a unity build.
share_header = meson.version().version_compare('>=1.0')
if share_header
  mains = []
  foreach name : tool_names
    mains += name + '.cpp'
  endforeach
  main_objects = static_library(
    'mains', mains,
    cpp_pch: 'pch/tools.hpp',
    dependencies: stratfold.partial_dependency(compile_args: true, includes: true),
    override_options: ['unity=off'] + (optimised ? ['optimization=g'] : []),
    build_by_default: false,
  )
endif

tools = {}
foreach name : tool_names
  tools += {name: executable(
    name, share_header ? [] : name + '.cpp',
    objects: share_header ? main_objects.extract_objects(name + '.cpp') : [],
    dependencies: stratfold,
    link_args: runtime_link_args,
    link_language: 'cpp',
    override_options: ['unity=off'],
    install: true,
  )}
endforeach
tools_dir = meson.current_build_dir()
