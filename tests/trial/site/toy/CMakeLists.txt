cmake_minimum_required(VERSION 3.10)
project(toy C)
add_executable(toy toy.c)
install(TARGETS toy)
