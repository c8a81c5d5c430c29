# The mains are one target so that they share a precompiled header: parsing it is most of what each costs.
mains = []
foreach name : tool_names
  mains += name + '.cpp'
endforeach
main_objects = static_library(
  'mains', mains,
  cpp_pch: 'pch/tools.hpp',
  dependencies: stratfold.partial_dependency(compile_args: true, includes: true),
  override_options: ['unity=off'],
  build_by_default: false,
)

tools = {}
foreach name : tool_names
  tools += {name: executable(
    name,
    objects: main_objects.extract_objects(name + '.cpp'),
    dependencies: stratfold,
    link_args: runtime_link_args,
    link_language: 'cpp',
    install: true,
  )}
endforeach
tools_dir = meson.current_build_dir()
