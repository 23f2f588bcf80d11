find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED GLOBAL)

add_library(seamscope_command STATIC
  command_line.cpp
  command_text.cpp
  comparison_options.cpp
  deliver.cpp
  destinations.cpp
  job_options.cpp
  kernel_options.cpp
  recipe_file.cpp
  recipe_reader.cpp
  recipe_writer.cpp
  stage_options.cpp
  toml_reader.cpp)
target_link_libraries(seamscope_command
  PUBLIC seamscope_core seamscope_files
  PRIVATE CLI11::CLI11 tomlplusplus::tomlplusplus)
target_compile_definitions(seamscope_command PRIVATE SEAMSCOPE_VERSION="${PROJECT_VERSION}")
