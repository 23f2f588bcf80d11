add_executable(seamscope check.cpp doctor.cpp main.cpp programs.cpp sweep.cpp)
target_link_libraries(seamscope PRIVATE seamscope_html seamscope_gpu nlohmann_json::nlohmann_json)
add_dependencies(seamscope seamscope-runner)
