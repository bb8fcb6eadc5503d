#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "HospitalIds.hpp"
#include "goap/goap.hpp"

class FWard {
public:
    std::map<std::string, FVector> Places;  // By their names in the editor: ward, lounge and so on.
    std::string Error;

    bool Begin(const FString& Json, AActor* Nurse, AActor* Patient) {
        if (!goap::load(TCHAR_TO_UTF8(*Json), Domain, Error)) return false;
        World = std::make_unique<goap::World>(Domain);
        Bodies[World->spawn(HospitalIds::Kinds::kNurse).number] = Nurse;
        Bodies[World->spawn(HospitalIds::Kinds::kPatient).number] = Patient;
        goap::Hooks Walking;
        Walking.waits = true;
        Walking.tick = [this](const goap::Activity& Activity) { Walk(Activity); };
        return World->bind(HospitalIds::Actions::kWalkToPlace, Walking);
    }

    void Tick() { World->tick(); }

private:
    void Walk(const goap::Activity& Activity) {
        AActor* Body = Bodies[Activity.agent.number];
        const FVector Place = Places[Activity.action->arguments.at("place")];
        Body->SetActorLocation(FMath::VInterpConstantTo(Body->GetActorLocation(), Place, 1, 5));
        if (Body->GetActorLocation().Equals(Place)) World->succeed(Activity);
    }

    goap::Domain Domain;
    std::unique_ptr<goap::World> World;
    std::map<int, AActor*> Bodies;
};
