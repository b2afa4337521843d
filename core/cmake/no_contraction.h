#pragma fp_contract(off)
