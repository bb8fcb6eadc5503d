#pragma once

#include "CoreMinimal.h"

struct AActor {
    FVector Location;
    FVector GetActorLocation() const { return Location; }
    void SetActorLocation(const FVector& To) { Location = To; }
};
