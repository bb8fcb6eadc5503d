// Stand-ins for what docs/unreal.md uses, and the macros that Unreal and Windows define.
#pragma once

// The standard library guards itself against min and max on Windows, but not here.
#include <bits/stdc++.h>

#define check(test) static_cast<void>(test)
#define verify(test) static_cast<void>(test)
#define ensure(test) (test)
#define TEXT(text) u##text
#define PI 3.14f
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define TCHAR_TO_UTF8(text) (text)

struct FString {
    std::string Text;
    const char* operator*() const { return Text.c_str(); }
};

struct FVector {
    std::string Place;
    bool Equals(const FVector& Other) const { return Place == Other.Place; }
};

struct FMath {
    static FVector VInterpConstantTo(const FVector&, const FVector& To, float, float) { return To; }
};
