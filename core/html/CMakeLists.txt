find_package(cereal REQUIRED)

add_library(seamscope_html STATIC html_report.cpp markup.cpp pictures.cpp)
target_link_libraries(seamscope_html PUBLIC seamscope_command PRIVATE cereal::cereal OpenCV::imgcodecs)
target_compile_definitions(seamscope_html PRIVATE SEAMSCOPE_VERSION="${PROJECT_VERSION}")
