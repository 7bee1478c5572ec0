cmake_minimum_required(VERSION 3.25)
project(CaptureBot LANGUAGES CXX)

set(TIAOJIA_GIT_URL "" CACHE STRING "Build Tiaojia from here, instead of finding it installed")
set(TIAOJIA_GIT_TAG main CACHE STRING "The branch, tag or commit to build")

if(TIAOJIA_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Tiaojia GIT_REPOSITORY ${TIAOJIA_GIT_URL} GIT_TAG ${TIAOJIA_GIT_TAG})
  FetchContent_MakeAvailable(Tiaojia)
else()
  find_package(Tiaojia 1 REQUIRED)
endif()

add_executable(capture-bot bot.cpp)
target_link_libraries(capture-bot PRIVATE Tiaojia::rules Tiaojia::protocol)
