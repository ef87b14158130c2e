! Jacobi sweeps over a rod, with a region, a counter, a timer and three cvars of its own.
!
!     mpifort -g -o jacobi pvarium.f90 jacobi.f90
!     mpiexec -n 2 env JACOBI_SWEEPS=500 pvarium run ./jacobi
program jacobi
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use mpi
  use pvarium
  implicit none
  integer, parameter :: cells = 20000
  type(pvarium_counter) :: updates
  type(pvarium_timer) :: sweeping
  type(pvarium_integer_cvar) :: sweeps
  type(pvarium_real_cvar) :: weight
  type(pvarium_logical_cvar) :: prints
  real(real64) :: heat(0:cells + 1), total
  integer(int64) :: began
  integer :: rank, ranks, left, right, sweep, error

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  call pvarium_publish(updates, "jacobi_updates", "Cells updated.", "cells")
  call pvarium_publish(sweeping, "jacobi_sweeping", "Time in the sweeps.")
  call pvarium_publish(sweeps, "JACOBI_SWEEPS", "Sweeps to make.", 100, 1, 1000000)
  call pvarium_publish(weight, "JACOBI_WEIGHT", "Of the neighbours.", &
                       0.5_real64, 0.0_real64, 1.0_real64)
  call pvarium_publish(prints, "JACOBI_PRINTS", "Print the result.", .true.)

  left = modulo(rank - 1, ranks)
  right = modulo(rank + 1, ranks)
  heat = rank
  do sweep = 1, pvarium_value(sweeps)
    call pvarium_region_begin("halo")
    call MPI_Sendrecv(heat(1), 1, MPI_DOUBLE_PRECISION, left, 0, heat(cells + 1), 1, &
                      MPI_DOUBLE_PRECISION, right, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
    call MPI_Sendrecv(heat(cells), 1, MPI_DOUBLE_PRECISION, right, 1, heat(0), 1, &
                      MPI_DOUBLE_PRECISION, left, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
    call pvarium_region_end("halo")

    call pvarium_timer_begin(sweeping, began)
    heat(1:cells) = heat(1:cells) + pvarium_value(weight) * &
                    ((heat(0:cells - 1) + heat(2:cells + 1)) / 2 - heat(1:cells))
    call pvarium_timer_end(sweeping, began)
    call pvarium_add(updates, cells)
  end do

  call MPI_Reduce(sum(heat(1:cells)), total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, 0, &
                  MPI_COMM_WORLD, error)
  if (rank == 0) then
    if (pvarium_value(prints)) print "(a, f0.1, a, i0, a)", &
      "jacobi: total heat ", total, " after ", pvarium_value(updates), " updates"
  end if
  call MPI_Finalize(error)
end program
