// A game that prints where the nurse went. Ward.h is the code of docs/unreal.md.
#include "Ward.h"
#include "OddIds.hpp"

int main(int, char** Arguments) {
    std::stringstream Json;
    Json << std::ifstream(Arguments[1]).rdbuf();
    FWard Ward;
    AActor Nurse, Patient;
    for (const char* Place : {"reception", "waiting-room", "ward", "lounge"}) Ward.Places[Place] = {Place};
    if (!Ward.Begin({Json.str()}, &Nurse, &Patient)) return 1;
    for (int Frame = 0; Frame < 200; ++Frame) Ward.Tick(), std::cout << Nurse.Location.Place << ' ';
}
