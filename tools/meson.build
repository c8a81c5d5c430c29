tools = {}
foreach name : tool_names
  tools += {name: executable(name, name + '.cpp', dependencies: stratfold, link_args: runtime_link_args, install: true)}
endforeach
tools_dir = meson.current_build_dir()
