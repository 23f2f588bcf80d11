target_sources(seamscope_core PRIVATE massif.cpp sample_scene.cpp)
