find_package(CLI11 REQUIRED)

add_library(seamscope_command STATIC command_line.cpp deliver.cpp)
target_link_libraries(seamscope_command PUBLIC seamscope_core seamscope_files PRIVATE CLI11::CLI11)
target_compile_definitions(seamscope_command PRIVATE SEAMSCOPE_VERSION="${PROJECT_VERSION}")
