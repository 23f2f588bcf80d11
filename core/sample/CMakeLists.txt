target_sources(seamscope_core PRIVATE massif.cpp patterns.cpp sample_scene.cpp)
